import { SECOND } from '../duration.ts'
import type { Offset, Zone } from './zone.ts'

export const MONTHS = 'January February March April May June July August September October November December'.split(' ')
export const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ')

/** What a calendar and a clock show. Months and days count from 1. */
export interface Reading {
  readonly year: number
  readonly month: number
  readonly day: number
  readonly hour: number
  readonly minute: number
  readonly second: number
  readonly nanosecond: number
}

export interface ZonedReading extends Reading {
  readonly weekday: number
  readonly yearDay: number
  readonly offset: Offset
}

/** Nanoseconds since 1970, and where they are read. */
export interface Instant {
  readonly nanos: bigint
  readonly zone: Zone
}

/** The calendar repeats every 400 years, which lets `Date` serve for years beyond its range. */
const CYCLE_SECONDS = 146_097 * 86_400

export function floorDivide(value: bigint, unit: bigint): bigint {
  return value / unit - (value % unit < 0n ? 1n : 0n)
}

export function readingOf({ nanos, zone }: Instant): ZonedReading {
  const unix = floorDivide(nanos, SECOND)
  const offset = zone(Number(unix))
  const local = Number(unix) + offset.seconds
  const cycles = Math.floor(local / CYCLE_SECONDS)
  const date = new Date((local - cycles * CYCLE_SECONDS) * 1000)
  return {
    year: date.getUTCFullYear() + cycles * 400,
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    hour: date.getUTCHours(),
    minute: date.getUTCMinutes(),
    second: date.getUTCSeconds(),
    nanosecond: Number(nanos - unix * SECOND),
    weekday: date.getUTCDay(),
    yearDay: Math.floor((date.getTime() - Date.UTC(date.getUTCFullYear())) / 86_400_000) + 1,
    offset,
  }
}

/** Go's `time.Date`: a month or day out of range carries over. */
export function instantOf({ year, month, day, hour, minute, second, nanosecond }: Reading, zone: Zone): Instant {
  const months = (year - 2000) * 12 + month - 1
  const cycles = Math.floor(months / 4800)
  const monthStart =
    Date.UTC(2000, months % 4800 < 0 ? (months % 4800) + 4800 : months % 4800) / 1000 + cycles * CYCLE_SECONDS
  const local = monthStart + (day - 1) * 86_400 + hour * 3600 + minute * 60 + second
  const unix = local - zone(local - zone(local).seconds).seconds
  return { nanos: BigInt(unix) * SECOND + BigInt(nanosecond), zone }
}
