import { formatDuration, HOUR, MINUTE, parseDuration, SECOND } from '../duration.ts'
import { fn, recovering, type Context, type Functions } from '../template/function.ts'
import { underlying } from '../template/values.ts'
import { formatTime } from '../time/layout.ts'
import { loadZone, UTC } from '../time/zone.ts'
import { typeName, type Operand } from '../typed.ts'
import { clampedInteger } from './cast.ts'
import { Duration, Time, toTime } from './time-values.ts'

/** Looking a zone up in `Intl` takes as long as this many steps. */
const ZONE_STEPS = 1000

function now(context: Context): Time {
  context.vary('clock')
  return new Time(context.now)
}

/** A time, or whole seconds since 1970. Anything else, a date in a string too, means now. */
function timeOf(date: Operand, context: Context): Time {
  const type = typeName(date)
  if (type === 'time.Time') return date as Time
  return type === 'int' || type === 'int64' ? new Time((underlying(date) as bigint) * SECOND) : now(context)
}

function dateInZone(layout: string, date: Operand, zoneName: string, context: Context): string {
  context.budget.spend(layout.length)
  const zone = loadZone(zoneName)
  if (zone !== UTC) context.budget.spend(ZONE_STEPS)
  return formatTime({ nanos: timeOf(date, context).nanos, zone: zone ?? UTC }, layout)
}

function durationOrZero(text: string): bigint {
  return recovering(
    () => parseDuration(text),
    () => 0n,
  )
}

const DAY = 24n * HOUR
const ROUND_UNITS = Object.entries({ y: 365n * DAY, mo: 30n * DAY, d: DAY, h: HOUR, m: MINUTE, s: SECOND })

function durationRound(value: Operand, context: Context): string {
  let nanos = typeof value === 'bigint' ? value : typeof value === 'string' ? durationOrZero(value) : 0n
  if (value instanceof Time) nanos = new Duration(now(context).nanos - value.nanos).value
  const size = nanos < 0n ? -nanos : nanos
  const [name, unit] = ROUND_UNITS.find(([, candidate]) => size > candidate) ?? []
  return unit === undefined ? '0s' : `${size / unit}${name}`
}

function ago(date: Operand, context: Context): string {
  const nanos = now(context).nanos - timeOf(date, context).nanos
  return new Duration(((nanos + (nanos < 0n ? -SECOND : SECOND) / 2n) / SECOND) * SECOND).text()
}

const inZone = fn('layout string, date any, zone string', dateInZone)
const modify = fn('duration string, date time.Time', (text, date) => (date as Time).add(durationOrZero(text)), {
  cost: 60,
})
const mustModify = fn('duration string, date time.Time', (text, date) => (date as Time).add(parseDuration(text)))

export const dates: Functions = {
  now: fn('', now),
  ago: fn('date any', ago),
  date: fn('layout string, date any', (layout, date, context) => dateInZone(layout, date, 'Local', context)),
  dateInZone: inZone,
  date_in_zone: inZone,
  htmlDate: fn('date any', (date, context) => dateInZone('2006-01-02', date, 'Local', context)),
  htmlDateInZone: fn('date any, zone string', (date, zone, context) => dateInZone('2006-01-02', date, zone, context)),
  dateModify: modify,
  date_modify: modify,
  mustDateModify: mustModify,
  must_date_modify: mustModify,
  toDate: fn(
    'layout string, text string',
    (layout, text) =>
      recovering(
        () => toTime(layout, text),
        () => new Time(),
      ),
    { cost: 60 },
  ),
  mustToDate: fn('layout string, text string', toTime, { cost: 60 }),
  unixEpoch: fn('date time.Time', (date) => String((date as Time).unix)),
  duration: fn('seconds tree', (value) => {
    const seconds = typeof value === 'string' ? clampedInteger(value) : typeof value === 'bigint' ? value : 0n
    return formatDuration(BigInt.asIntN(64, seconds * SECOND))
  }),
  durationRound: fn('duration tree', durationRound, { cost: 60 }),
}
