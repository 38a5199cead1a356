import { formatDuration, HOUR, MINUTE, SECOND } from '../duration.ts'
import { MAX_INT64, MIN_INT64 } from '../numbers.ts'
import { fn, type Functions, type Receiver } from '../template/function.ts'
import { int } from '../template/values.ts'
import { floorDivide, instantOf, MONTHS, readingOf, WEEKDAYS, type Instant } from '../time/calendar.ts'
import { formatTime, RFC3339_NANO } from '../time/layout.ts'
import { parseTime } from '../time/parse.ts'
import { UTC, type Zone } from '../time/zone.ts'
import { Struct, Typed, type Operand } from '../typed.ts'

/** The first instant of year 1. */
const ZERO_NANOS = -62_135_596_800n * SECOND

/** An integer type that prints as a name: a month or a weekday. */
class NamedNumber extends Typed<bigint> implements Receiver {
  constructor(
    type: string,
    value: number,
    private readonly name: string,
  ) {
    super(type, BigInt(value))
  }

  override text(): string {
    return this.name
  }

  methods(): Functions {
    return { String: fn('', () => this.name) }
  }
}

export class Duration extends Typed<bigint> implements Receiver {
  /** Like Go's `Time.Sub`, it stops at the ends of the range. */
  constructor(nanos: bigint) {
    super('time.Duration', nanos > MAX_INT64 ? MAX_INT64 : nanos < MIN_INT64 ? MIN_INT64 : nanos)
  }

  override text(): string {
    return formatDuration(this.value)
  }

  methods(): Functions {
    const inUnits = (unit: bigint): number => Number(this.value / unit) + Number(this.value % unit) / Number(unit)
    return {
      String: fn('', () => this.text()),
      Hours: fn('', () => inUnits(HOUR)),
      Minutes: fn('', () => inUnits(MINUTE)),
      Seconds: fn('', () => inUnits(SECOND)),
      Milliseconds: fn('', () => this.value / 1_000_000n),
    }
  }
}

/** A `time.Time`. */
export class Time extends Struct implements Instant, Receiver {
  constructor(
    readonly nanos = ZERO_NANOS,
    readonly zone: Zone = UTC,
    type = 'time.Time',
  ) {
    super(type, { ext: nanos })
  }

  get unix(): bigint {
    return floorDivide(this.nanos, SECOND)
  }

  get isZero(): boolean {
    return this.nanos === ZERO_NANOS
  }

  add(nanos: bigint): Time {
    return new Time(this.nanos + nanos, this.zone)
  }

  override text(): string {
    return formatTime(this, '2006-01-02 15:04:05.999999999 -0700 MST')
  }

  override json(): Operand {
    return formatTime(this, RFC3339_NANO)
  }

  methods(): Functions {
    const reading = readingOf(this)
    const { year, month, day, weekday } = reading
    const nanosOf = (other: Typed): bigint => (other instanceof Time ? other.nanos : (other.value as bigint))
    return {
      String: fn('', () => this.text()),
      Format: fn('layout string', (layout) => formatTime(this, layout)),
      Unix: fn('', () => this.unix),
      UnixMilli: fn('', () => floorDivide(this.nanos, 1_000_000n)),
      UnixMicro: fn('', () => floorDivide(this.nanos, 1000n)),
      UnixNano: fn('', () => BigInt.asIntN(64, this.nanos)),
      UTC: fn('', () => new Time(this.nanos)),
      Local: fn('', () => new Time(this.nanos)),
      IsZero: fn('', () => this.isZero),
      Year: fn('', () => int(year)),
      Month: fn('', () => new NamedNumber('time.Month', month, MONTHS[month - 1]!)),
      Day: fn('', () => int(day)),
      Weekday: fn('', () => new NamedNumber('time.Weekday', weekday, WEEKDAYS[weekday]!)),
      YearDay: fn('', () => int(reading.yearDay)),
      Hour: fn('', () => int(reading.hour)),
      Minute: fn('', () => int(reading.minute)),
      Second: fn('', () => int(reading.second)),
      Nanosecond: fn('', () => int(reading.nanosecond)),
      Add: fn('duration time.Duration', (duration) => this.add(nanosOf(duration))),
      Truncate: fn('unit time.Duration', (unit) =>
        this.add(nanosOf(unit) > 0n ? -((this.nanos - ZERO_NANOS) % nanosOf(unit)) : 0n),
      ),
      AddDate: fn('years int, months int, days int', (years, months, days) => {
        const moved = { ...reading, year: year + years, month: month + months, day: day + days }
        return new Time(instantOf(moved, this.zone).nanos, this.zone)
      }),
      Sub: fn('other time.Time', (other) => new Duration(this.nanos - nanosOf(other))),
      Before: fn('other time.Time', (other) => this.nanos < nanosOf(other)),
      After: fn('other time.Time', (other) => this.nanos > nanosOf(other)),
      Equal: fn('other time.Time', (other) => this.nanos === nanosOf(other)),
    }
  }
}

export function toTime(layout: string, text: string): Time {
  const { nanos, zone } = parseTime(layout, text)
  return new Time(nanos, zone)
}
