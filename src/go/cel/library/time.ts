import { HOUR, MINUTE, parseDuration, SECOND } from '../../duration.ts'
import { GoError, goMessage } from '../../error.ts'
import { formatFloat } from '../../strconv.ts'
import { floorDivide } from '../../time/calendar.ts'
import { forEach, type Functions } from '../library.ts'
import { spend } from '../meter.ts'
import { Boxed, DURATION, TIMESTAMP, type Integral } from '../values.ts'
import { int } from './operators.ts'

const MILLISECOND = SECOND / 1000n
const DAY_IN_MS = 86_400_000
const FIRST_SECOND = -62_135_596_800n
const LAST_SECOND = 253_402_300_799n
const RFC_3339 = /^(\d{4}-\d\d-\d\d)T((?:[01]\d|2[0-3]):\d\d:\d\d)(?:[.,](\d+))?(Z|[-+]\d\d:\d\d)$/

export function duration(nanoseconds: bigint): Integral {
  return new Boxed(DURATION, int(nanoseconds))
}

/** An instant that is spelt in the zone in which it was written, such as `Z` or `+02:00`. */
class Timestamp extends Boxed<bigint> {
  readonly zone: string

  constructor(nanoseconds: bigint, zone: string) {
    super(TIMESTAMP, nanoseconds)
    this.zone = zone
  }
}

function timestamp(nanoseconds: bigint, zone = 'Z'): Timestamp {
  const seconds = floorDivide(nanoseconds, SECOND)
  if (seconds < FIRST_SECOND || seconds > LAST_SECOND) throw new GoError('timestamp overflow')
  return new Timestamp(nanoseconds, zone.replace(/.00:00/, 'Z'))
}

/** The timestamp that RFC 3339 text spells, if it is one. */
export function readTimestamp(text: string): Integral | undefined {
  const [, date, time, fraction = '', zone] = RFC_3339.exec(text) ?? []
  const milliseconds = Date.parse(`${date}T${time}${zone}`)
  if (Number.isNaN(milliseconds) || !new Date(`${date}T00:00Z`).toISOString().startsWith(date!)) return undefined
  return timestamp(BigInt(milliseconds) * MILLISECOND + BigInt(fraction.slice(0, 9).padEnd(9, '0')), zone)
}

export function spellTimestamp(instant: Integral): string {
  const { value, zone } = instant as Timestamp
  const seconds = floorDivide(value, SECOND)
  const fraction = `.${String(value - seconds * SECOND).padStart(9, '0')}`.replace(/\.?0*$/, '')
  const local = new Date(Number(seconds) * 1000 + (zone === 'Z' ? 0 : offsetOf(zone, 0)))
  return `${local.toISOString().slice(0, 19)}${fraction}${zone}`
}

export function spellDuration({ value }: Integral): string {
  return `${formatFloat(Number(value) / Number(SECOND), 'f')}s`
}

export function conversionError(from: string, to: string, cause?: string): GoError {
  return new GoError(`type conversion error from '${from}' to '${to}'`, { cause })
}

/** Milliseconds east of UTC, for `+02:00` or a zone's name. */
function offsetOf(zone: string, instant: number): number {
  let offset = zone
  if (!zone.includes(':')) {
    spend(200)
    try {
      offset = new Intl.DateTimeFormat('en', { timeZone: zone || 'UTC', timeZoneName: 'longOffset' }).format(instant)
    } catch {
      throw new GoError(`unknown time zone ${zone}`)
    }
  }
  const [, sign, hours = 0, minutes = 0] = /([-+]?)(\d+):(\d+)/.exec(offset) ?? []
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000
}

const CALENDAR: Readonly<Record<string, (date: Date) => number>> = {
  getFullYear: (date) => date.getUTCFullYear(),
  getMonth: (date) => date.getUTCMonth(),
  getDate: (date) => date.getUTCDate(),
  getDayOfMonth: (date) => date.getUTCDate() - 1,
  getDayOfWeek: (date) => date.getUTCDay(),
  getDayOfYear: (date) => (date.getTime() - new Date(date).setUTCMonth(0, 1)) / DAY_IN_MS,
  getHours: (date) => date.getUTCHours(),
  getMinutes: (date) => date.getUTCMinutes(),
  getSeconds: (date) => date.getUTCSeconds(),
  getMilliseconds: (date) => date.getUTCMilliseconds(),
}

export const TIME: Functions = {
  'timestamp(timestamp): timestamp': (value: Integral) => value,
  'timestamp(int): timestamp': (seconds: bigint) => timestamp(seconds * SECOND),
  'timestamp(string): timestamp': (text: string) => {
    const read = readTimestamp(text)
    if (read === undefined) throw conversionError('string', TIMESTAMP)
    return read
  },
  'duration(duration): duration': (value: Integral) => value,
  'duration(string): duration': (text: string) => {
    try {
      return duration(parseDuration(text))
    } catch (error) {
      throw conversionError('string', DURATION, goMessage(error))
    }
  },
  'string(timestamp): string': spellTimestamp,
  'string(duration): string': spellDuration,
  'int(timestamp): int': ({ value }: Integral) => floorDivide(value, SECOND),
  'int(duration): int': ({ value }: Integral) => value,
  '_+_(duration, duration): duration': (a: Integral, b: Integral) => duration(a.value + b.value),
  '_+_(timestamp, duration): timestamp': (a: Timestamp, b: Integral) => timestamp(a.value + b.value, a.zone),
  '_+_(duration, timestamp): timestamp': (a: Integral, b: Timestamp) => timestamp(a.value + b.value, b.zone),
  '_-_(duration, duration): duration': (a: Integral, b: Integral) => duration(a.value - b.value),
  '_-_(timestamp, timestamp): duration': (a: Integral, b: Integral) => duration(a.value - b.value),
  '_-_(timestamp, duration): timestamp': (a: Timestamp, b: Integral) => timestamp(a.value - b.value, a.zone),
  'duration.getHours(): int': ({ value }: Integral) => value / HOUR,
  'duration.getMinutes(): int': ({ value }: Integral) => value / MINUTE,
  'duration.getSeconds(): int': ({ value }: Integral) => value / SECOND,
  'duration.getMilliseconds(): int': ({ value }: Integral) => value / MILLISECOND,
  ...forEach(Object.keys(CALENDAR).join(' '), (name) => {
    const part = ({ value }: Integral, zone = '00:00'): bigint => {
      const instant = Number(floorDivide(value, MILLISECOND))
      return BigInt(CALENDAR[name]!(new Date(instant + offsetOf(zone, instant))))
    }
    return { [`timestamp.${name}(): int`]: part, [`timestamp.${name}(string): int`]: part }
  }),
}
