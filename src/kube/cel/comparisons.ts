import type { Functions } from '../../go/cel/library.ts'
import type { CelValue } from '../../go/cel/values.ts'

/** The comparing methods of a type whose `order` is negative, zero or positive. */
export function comparisons<T extends CelValue>(type: string, order: (a: T, b: T) => number): Functions {
  return {
    [`${type}.isLessThan(${type}): bool`]: (a: T, b: T) => order(a, b) < 0,
    [`${type}.isGreaterThan(${type}): bool`]: (a: T, b: T) => order(a, b) > 0,
    [`${type}.compareTo(${type}): int`]: (a: T, b: T) => BigInt(Math.sign(order(a, b))),
  }
}
