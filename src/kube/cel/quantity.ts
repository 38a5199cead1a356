import { accepts } from '../../go/accepts.ts'
import { forEach, type Functions } from '../../go/cel/library.ts'
import { Boxed, compare } from '../../go/cel/values.ts'
import { GoError } from '../../go/error.ts'
import { LimitError } from '../../go/limit.ts'
import { approximateFloat, parseQuantity, type Quantity } from '../quantity.ts'
import { comparisons } from './comparisons.ts'

const TYPE = 'kubernetes.Quantity'
const NANO = -9
const MAX_EXPONENT = 1000

/** It is compared by its number of nano-units, and remembers the scale that decides whether it is an integer. */
class CelQuantity extends Boxed<bigint> {
  readonly quantity: Quantity

  constructor(quantity: Quantity) {
    if (quantity.exponent > MAX_EXPONENT) throw new LimitError(`a quantity is larger than 1e${MAX_EXPONENT}, the limit`)
    super(TYPE, quantity.digits * 10n ** BigInt(quantity.exponent - NANO))
    this.quantity = quantity
  }
}

function add(a: CelQuantity, other: CelQuantity | bigint, sign: bigint): CelQuantity {
  const b = typeof other === 'bigint' ? new CelQuantity({ digits: other, exponent: 0 }) : other
  const exponent = Math.min(a.quantity.exponent, b.quantity.exponent)
  return new CelQuantity({ digits: (a.value + sign * b.value) / 10n ** BigInt(exponent - NANO), exponent })
}

/** `1000m` is not an integer, because it is held in thousandths. */
function asInteger({ quantity: { digits, exponent } }: CelQuantity): bigint {
  const whole = exponent < 0 ? undefined : digits * 10n ** BigInt(exponent)
  if (whole === undefined || BigInt.asIntN(64, whole) !== whole) throw new GoError('cannot convert value to integer')
  return whole
}

const sign = ({ value }: CelQuantity): bigint => BigInt(compare(value, 0n))

export const QUANTITIES: Functions = {
  [`quantity(string): ${TYPE}`]: (text: string) => new CelQuantity(parseQuantity(text)),
  'isQuantity(string): bool': accepts(parseQuantity),
  [`sign(${TYPE}): int`]: sign,
  [`${TYPE}.asInteger(): int`]: asInteger,
  [`${TYPE}.isInteger(): bool`]: accepts(asInteger),
  [`${TYPE}.asApproximateFloat(): double`]: ({ quantity }: CelQuantity) => approximateFloat(quantity),
  ...comparisons(TYPE, compare),
  ...forEach(`${TYPE} int`, (other) => ({
    [`${TYPE}.add(${other}): ${TYPE}`]: (a: CelQuantity, b: CelQuantity | bigint) => add(a, b, 1n),
    [`${TYPE}.sub(${other}): ${TYPE}`]: (a: CelQuantity, b: CelQuantity | bigint) => add(a, b, -1n),
  })),
}
