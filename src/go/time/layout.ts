import { MONTHS, readingOf, WEEKDAYS, type Instant, type ZonedReading } from './calendar.ts'

export const RFC3339 = '2006-01-02T15:04:05Z07:00'
export const RFC3339_NANO = '2006-01-02T15:04:05.999999999Z07:00'

const ELEMENT =
  /(January|Jan(?![a-z])|Monday|Mon(?![a-z])|MST|0[1-6]|002|15|2006|_2(?!006)|__2|[1-5]|PM|pm|[-Z]07(?:0000|:00:00|00|:00)?|[.,](?:0+|9+)(?!\d))/

/** A layout cut at the elements of Go's reference time: literal text at even indexes, elements at odd ones. */
export function splitLayout(layout: string): string[] {
  return layout.split(ELEMENT)
}

function digits(value: number, width: number): string {
  return (value < 0 ? '-' : '') + String(Math.abs(value)).padStart(width, '0')
}

const FORMATTERS: Readonly<Record<string, (reading: ZonedReading) => string>> = {
  2006: ({ year }) => digits(year, 4),
  '06': ({ year }) => digits(Math.max(year, 0) % 100, 2),
  January: ({ month }) => MONTHS[month - 1]!,
  Jan: ({ month }) => MONTHS[month - 1]!.slice(0, 3),
  1: ({ month }) => String(month),
  '01': ({ month }) => digits(month, 2),
  Monday: ({ weekday }) => WEEKDAYS[weekday]!,
  Mon: ({ weekday }) => WEEKDAYS[weekday]!.slice(0, 3),
  2: ({ day }) => String(day),
  _2: ({ day }) => String(day).padStart(2),
  '02': ({ day }) => digits(day, 2),
  __2: ({ yearDay }) => String(yearDay).padStart(3),
  '002': ({ yearDay }) => digits(yearDay, 3),
  15: ({ hour }) => digits(hour, 2),
  3: ({ hour }) => String(hour % 12 || 12),
  '03': ({ hour }) => digits(hour % 12 || 12, 2),
  4: ({ minute }) => String(minute),
  '04': ({ minute }) => digits(minute, 2),
  5: ({ second }) => String(second),
  '05': ({ second }) => digits(second, 2),
  PM: ({ hour }) => (hour < 12 ? 'AM' : 'PM'),
  pm: ({ hour }) => (hour < 12 ? 'am' : 'pm'),
  MST: ({ offset }) => offset.name || formatOffset('-0700', offset.seconds),
}

function formatOffset(element: string, seconds: number): string {
  if (seconds === 0 && element[0] === 'Z') return 'Z'
  const size = Math.abs(seconds)
  const parts = [Math.floor(size / 3600), Math.floor(size / 60) % 60, size % 60]
  return (seconds < 0 ? '-' : '+') + element.slice(1).replace(/\d\d/g, () => digits(parts.shift()!, 2))
}

function formatElement(element: string, reading: ZonedReading): string {
  if (/^[-Z]/.test(element)) return formatOffset(element, reading.offset.seconds)
  if (!/^[.,]/.test(element)) return FORMATTERS[element]!(reading)
  const fraction = element[0] + digits(reading.nanosecond, 9).slice(0, element.length - 1)
  return element[1] === '9' ? fraction.replace(/[.,]?0*$/, '') : fraction
}

/** Go's `Time.Format`. */
export function formatTime(instant: Instant, layout: string): string {
  const reading = readingOf(instant)
  return splitLayout(layout)
    .map((part, index) => (index % 2 === 0 ? part : formatElement(part, reading)))
    .join('')
}
