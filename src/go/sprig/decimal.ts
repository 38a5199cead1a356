import { formatFloat } from '../format-float.ts'
import { fail } from '../template/function.ts'

// Sprig's float arithmetic is decimal: `addf 0.1 0.2` is 0.3.

/** `digits` times ten to the power of `exponent`. */
export interface Decimal {
  readonly digits: bigint
  readonly exponent: number
}

const DIVISION_PLACES = 16

export function toDecimal(value: number): Decimal {
  if (!Number.isFinite(value)) fail(`Cannot create a Decimal from ${formatFloat(value, 'g')}`)
  const [mantissa = '', exponent] = value.toExponential().split('e')
  const [whole, fraction = ''] = mantissa.split('.')
  return { digits: BigInt(whole + fraction), exponent: Number(exponent) - fraction.length }
}

export function fromDecimal({ digits, exponent }: Decimal): number {
  return Number(`${digits}e${exponent}`)
}

function shifted(digits: bigint, places: number): bigint {
  return digits * 10n ** BigInt(Math.max(places, 0))
}

export function add(a: Decimal, b: Decimal): Decimal {
  const gap = a.exponent - b.exponent
  return { digits: shifted(a.digits, gap) + shifted(b.digits, -gap), exponent: Math.min(a.exponent, b.exponent) }
}

export function subtract(a: Decimal, b: Decimal): Decimal {
  return add(a, { ...b, digits: -b.digits })
}

export function multiply(a: Decimal, b: Decimal): Decimal {
  return { digits: a.digits * b.digits, exponent: a.exponent + b.exponent }
}

/** Rounds a half away from zero. */
export function divide(a: Decimal, b: Decimal): Decimal {
  if (b.digits === 0n) fail('decimal division by 0')
  const gap = a.exponent - b.exponent + DIVISION_PLACES
  const twice = (2n * shifted(a.digits, gap)) / shifted(b.digits, -gap)
  return { digits: twice / 2n + (twice % 2n), exponent: -DIVISION_PLACES }
}
