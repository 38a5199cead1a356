import { quoteBytes } from '../duration.ts'
import { GoError } from '../error.ts'
import { own } from '../value.ts'
import { instantOf, MONTHS, readingOf, WEEKDAYS, type Instant } from './calendar.ts'
import { splitLayout } from './layout.ts'
import { fixedZone, UTC } from './zone.ts'

type Field = 'year' | 'month' | 'day' | 'yearDay' | 'hour' | 'minute' | 'second' | 'nanosecond'

const [LOOSE, TWO] = [/\d\d?/y, /\d\d/y]

/** Each numeric element: the field that it sets, its digits, and the range that is checked as it is read. */
const NUMBERS: Readonly<Record<string, readonly [Field, RegExp, min?: number, max?: number]>> = {
  2006: ['year', /\d{4}/y],
  '06': ['year', TWO],
  1: ['month', LOOSE, 1, 12],
  '01': ['month', TWO, 1, 12],
  2: ['day', LOOSE],
  _2: ['day', / ?\d\d?/y],
  '02': ['day', TWO],
  __2: ['yearDay', / {0,2}\d{1,3}/y],
  '002': ['yearDay', /\d{3}/y],
  15: ['hour', LOOSE, 0, 23],
  3: ['hour', LOOSE, 0, 12],
  '03': ['hour', TWO, 0, 12],
  4: ['minute', LOOSE, 0, 59],
  '04': ['minute', TWO, 0, 59],
  5: ['second', LOOSE, 0, 59],
  '05': ['second', TWO, 0, 59],
}

const ZONE_NAME = /UTC|ChST|MeST|GMT(?:[+-]\d+)?|[+-]\d+|(?:[A-Z]{3,4}T|WITA|[A-Z]{3})(?![A-Z])/y

/** Go's `time.Parse`, with UTC as the local zone. Throws a `GoError`. */
export function parseTime(layout: string, text: string): Instant {
  return new TimeParser(layout, text).parse()
}

class TimeParser {
  private readonly fields: Partial<Record<Field, number>> = {}
  private at = 0
  private half: string | undefined
  private offset: number | undefined
  private zoneName = ''

  constructor(
    private readonly layout: string,
    private readonly text: string,
  ) {}

  parse(): Instant {
    const parts = splitLayout(this.layout)
    for (const [index, part] of parts.entries()) {
      const start = this.at
      if (index % 2 === 0 ? this.literal(part) : this.element(part, parts[index + 2])) continue
      const rest = this.text.slice(index % 2 === 0 ? this.at : start)
      this.fail(` as ${quoteBytes(this.layout)}: cannot parse ${quoteBytes(rest)} as ${quoteBytes(part)}`)
    }
    if (this.at < this.text.length) this.fail(`: extra text: ${quoteBytes(this.text.slice(this.at))}`)
    return this.instant()
  }

  private fail(problem: string): never {
    throw new GoError(`parsing time ${quoteBytes(this.text)}${problem}`)
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at
    const found = pattern.exec(this.text)?.[0]
    this.at += found?.length ?? 0
    return found
  }

  private literal(text: string): boolean {
    return (text.match(/ +|[^ ]/g) ?? []).every((piece) => {
      if (piece[0] === ' ') return this.take(/ +|$/y) !== undefined
      return this.text[this.at] === piece && ++this.at > 0
    })
  }

  private element(element: string, next: string | undefined): boolean {
    if (/^[.,]/.test(element)) {
      if (element[1] === '0') return this.fraction(new RegExp(`[.,]\\d{${element.length - 1}}`, 'y'))
      this.fraction(/[.,]\d+/y)
      return true
    }
    if (/^[-Z]/.test(element)) return this.readOffset(element)
    if (element === 'MST') return (this.zoneName = this.take(ZONE_NAME) ?? '') !== ''
    if (element === 'PM' || element === 'pm') {
      return (this.half = this.take(element === 'PM' ? /[AP]M/y : /[ap]m/y)?.toUpperCase()) !== undefined
    }
    const number = own(NUMBERS, element)
    if (number === undefined) return this.readName(element)
    const [field, pattern, min = 0, max = Infinity] = number
    const value = Number(this.take(pattern))
    if (value < min || value > max) this.fail(`: ${field} out of range`)
    this.fields[field] = element === '06' ? value + (value >= 69 ? 1900 : 2000) : value
    if (field === 'second' && !/^[.,]/.test(next ?? '')) this.fraction(/[.,]\d+/y)
    return !Number.isNaN(value)
  }

  private fraction(pattern: RegExp): boolean {
    const found = this.take(pattern)
    if (found !== undefined) this.fields.nanosecond = Number(found.slice(1, 10).padEnd(9, '0'))
    return found !== undefined
  }

  private readName(element: string): boolean {
    const names = (element[0] === 'J' ? MONTHS : WEEKDAYS).map((name) =>
      element.length === 3 ? name.slice(0, 3) : name,
    )
    const index = names.findIndex((name) => this.take(new RegExp(name, 'iy')))
    if (element[0] === 'J') this.fields.month = index + 1
    return index >= 0
  }

  private readOffset(element: string): boolean {
    if (element[0] === 'Z' && this.take(/Z/y)) return true
    const found = this.take(new RegExp(`[+-]${element.slice(1).replace(/\d/g, '\\d')}`, 'y'))
    if (found === undefined) return false
    const [hours = 0, minutes = 0, seconds = 0] = found.match(/\d\d/g)!.map(Number)
    const tooLarge = seconds > 60 ? 'second' : minutes > 60 ? 'minute' : hours > 24 ? 'hour' : undefined
    if (tooLarge) this.fail(`: time zone offset ${tooLarge} out of range`)
    this.offset = (found[0] === '-' ? -1 : 1) * (hours * 3600 + minutes * 60 + seconds)
    return true
  }

  private instant(): Instant {
    const { year = 0, month, day, yearDay, hour: shown = 0, minute = 0, second = 0, nanosecond = 0 } = this.fields
    const hour = this.half === 'PM' && shown < 12 ? shown + 12 : this.half === 'AM' && shown === 12 ? 0 : shown
    const name = this.zoneName || (this.offset ? '' : 'UTC')
    const zone = name === 'UTC' ? UTC : fixedZone(name, this.offset ?? 0)
    const date = yearDay === undefined ? { month: month ?? 1, day: day ?? 1 } : { month: 1, day: yearDay }
    const instant = instantOf({ year, ...date, hour, minute, second, nanosecond }, zone)
    const reading = readingOf(instant)
    if (yearDay === undefined) return reading.day === date.day ? instant : this.fail(': day out of range')
    if (reading.year !== year) this.fail(': day-of-year out of range')
    if ((month ?? reading.month) !== reading.month) this.fail(': day-of-year does not match month')
    return (day ?? reading.day) === reading.day ? instant : this.fail(': day-of-year does not match day')
  }
}
