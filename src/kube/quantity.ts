import { GoError } from '../go/error.ts'
import { MAX_INT64 } from '../go/numbers.ts'

/** A Kubernetes quantity: `digits` × 10^`exponent`, scaled as Kubernetes holds it, which decides how it rounds. */
export interface Quantity {
  readonly digits: bigint
  readonly exponent: number
}

const MALFORMED = "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'"
const SHAPE = /^([+-]?)(\d*)(?:\.(\d*))?([eEinumkKMGTP]+[-+]?\d*|[-+]\d*)?$/
const DECIMAL_SUFFIXES = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E']
const BINARY_SUFFIXES = ['Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei']
const NANO = -9
/** Past this a float64 is infinite, so there is no need to spell the digits out. */
const HUGE_EXPONENT = 400

function powersOf(suffix: string): { tens: number; twos: number } {
  if (DECIMAL_SUFFIXES.includes(suffix)) return { tens: DECIMAL_SUFFIXES.indexOf(suffix) * 3 + NANO, twos: 0 }
  if (BINARY_SUFFIXES.includes(suffix)) return { tens: 0, twos: (BINARY_SUFFIXES.indexOf(suffix) + 1) * 10 }
  const exponent = /^[eE][-+]?\d+$/.test(suffix) ? BigInt(suffix.slice(1)) : undefined
  if (exponent === undefined || BigInt.asIntN(64, exponent) !== exponent) {
    throw new GoError("unable to parse quantity's suffix")
  }
  return { tens: Number(BigInt.asIntN(32, exponent)), twos: 0 }
}

/** Rounds up to a whole number of nano-units. */
function inNanos(digits: bigint, exponent: number): bigint {
  if (exponent >= NANO) return digits * 10n ** BigInt(exponent - NANO)
  const unit = 10n ** BigInt(Math.min(NANO - exponent, String(digits).length))
  return (digits + unit - 1n) / unit
}

/** Kubernetes' `ParseQuantity`. Throws a `GoError` in its words. */
export function parseQuantity(text: string): Quantity {
  const match = text === '' ? null : SHAPE.exec(text)
  if (match === null) throw new GoError(MALFORMED)
  const [, minus, written = '', fraction = '', suffix = ''] = match
  const { tens, twos } = powersOf(suffix)
  const sign = minus === '-' ? -1n : 1n
  const whole = written.replace(/^0+/, '') || '0'
  const digits = BigInt(whole + fraction) << BigInt(twos)
  const exponent = tens - fraction.length
  const isSmall = twos === 0 ? whole.length + fraction.length <= 18 : fraction === '' && whole.length + twos * 0.3 <= 14
  if ((isSmall && exponent >= NANO) || exponent > HUGE_EXPONENT) return { digits: sign * digits, exponent }
  if (written + fraction === '') throw new GoError('unable to parse numeric part of quantity')
  const nanos = inNanos(digits, exponent)
  if (twos > 0 && nanos > inNanos(MAX_INT64, 0)) return { digits: sign * MAX_INT64, exponent: 0 }
  return { digits: sign * nanos, exponent: NANO }
}

/** Go's `math.Pow10`, which multiplies two table entries and so is not always the nearest float. */
function pow10(exponent: number): number {
  if (exponent > 308) return Infinity
  const size = Math.abs(exponent)
  const fine = Number(`1e${size % 32}`)
  const coarse = size - (size % 32)
  return exponent >= 0 ? Number(`1e${coarse}`) * fine : Number(`1e-${coarse}`) / fine
}

/** `AsApproximateFloat64`: "0.3" gives 0.30000000000000004. */
export function approximateFloat({ digits, exponent }: Quantity): number {
  return Number(digits) * pow10(exponent)
}
