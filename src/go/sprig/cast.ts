import { fromBytes } from '../bytes.ts'
import { formatValue } from '../fmt/index.ts'
import { MAX_INT64, MIN_INT64 } from '../numbers.ts'
import { parseFloat, readInteger } from '../strconv.ts'
import { recovering } from '../template/function.ts'
import { Bytes, itemsOf, underlying } from '../template/values.ts'
import { typeName, type Operand } from '../typed.ts'

// Sprig's loose conversions. None fails: what cannot be converted is zero.

export function toText(value: Operand): string {
  return value instanceof Bytes ? fromBytes(value.bytes) : formatValue(value)
}

/** The items of a list as text, without its nils. Any other value counts as a list of one. */
export function toTexts(value: Operand): string[] {
  return (itemsOf(value) ?? [value]).filter((item) => item !== null).map(toText)
}

/** Named types are not converted, but for months and weekdays. */
function plain(value: Operand): Operand {
  return /^(time\.(Month|Weekday)|\w+)$/.test(typeName(value)) ? underlying(value) : null
}

export function toInt64(operand: Operand): bigint {
  const value = plain(operand)
  if (typeof value === 'bigint') return BigInt.asIntN(64, value)
  // A float out of range converts as it does on amd64.
  if (typeof value === 'number') return Math.abs(value) < 2 ** 63 ? BigInt(Math.trunc(value)) : MIN_INT64
  if (typeof value !== 'string') return value === true ? 1n : 0n
  return inRangeOrZero(readInteger(value.replace(/\.0+$/, ''), 0))
}

export function inRangeOrZero(value: bigint | undefined): bigint {
  return value !== undefined && value >= MIN_INT64 && value <= MAX_INT64 ? value : 0n
}

/** What `strconv.Atoi` leaves for a caller that ignores its error. */
export function clampedInteger(text: string): bigint {
  const value = readInteger(text) ?? 0n
  return value > MAX_INT64 ? MAX_INT64 : value < MIN_INT64 ? MIN_INT64 : value
}

export function toFloat64(operand: Operand): number {
  const value = plain(operand)
  if (typeof value !== 'string') return typeof value === 'object' ? 0 : Number(value)
  return recovering(
    () => parseFloat(value),
    () => 0,
  )
}
