import { GoError } from '../../error.ts'
import { forEach, type Functions } from '../library.ts'
import {
  Boxed,
  compare,
  equal,
  includes,
  keyOf,
  noSuchOverload,
  UnorderedList,
  type Bytes,
  type CelList,
  type CelMap,
  type CelValue,
  type Integral,
} from '../values.ts'
import { spendOnText } from '../meter.ts'

export function int(value: bigint): bigint {
  if (BigInt.asIntN(64, value) !== value) throw new GoError('integer overflow')
  return value
}

export function uint(value: bigint): Integral {
  if (BigInt.asUintN(64, value) !== value) throw new GoError('unsigned integer overflow')
  return new Boxed('uint', value)
}

function divisor(value: bigint, operation: string): bigint {
  if (value === 0n) throw new GoError(`${operation} by zero`)
  return value
}

const INTEGER_OPERATIONS: Readonly<Record<string, (a: bigint, b: bigint) => bigint>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / divisor(b, 'division'),
  '%': (a, b) => a % divisor(b, 'modulus'),
}

function ordering(left: string, right: string): Functions {
  return {
    [`_<_(${left}, ${right}): bool`]: (a: CelValue, b: CelValue) => compare(a, b) < 0,
    [`_<=_(${left}, ${right}): bool`]: (a: CelValue, b: CelValue) => compare(a, b) <= 0,
    [`_>_(${left}, ${right}): bool`]: (a: CelValue, b: CelValue) => compare(a, b) > 0,
    [`_>=_(${left}, ${right}): bool`]: (a: CelValue, b: CelValue) => compare(a, b) >= 0,
  }
}

export const ORDERED = 'bool int uint double string bytes timestamp duration'
const NUMERIC = 'int uint double'

/** `1 < 2.5`. It always runs, but only some environments let it pass the checker when both types are known. */
export const MIXED_ORDERING = forEach(NUMERIC, (left) => forEach(NUMERIC, (right) => ordering(left, right)))

/** For the checker: the evaluator does these itself. */
export const evaluatedInPlace = noSuchOverload

export const OPERATORS: Functions = {
  '_&&_(bool, bool): bool': evaluatedInPlace,
  '_||_(bool, bool): bool': evaluatedInPlace,
  '_?_:_(bool, T, T): T': evaluatedInPlace,
  '_[_](list<T>, int): T': evaluatedInPlace,
  '_[_](map<K, V>, K): V': evaluatedInPlace,
  '!_(bool): bool': (value: boolean) => !value,
  '-_(int): int': (value: bigint) => int(-value),
  '-_(double): double': (value: number) => -value,
  '_==_(T, T): bool': (a: CelValue, b: CelValue) => equal(a, b),
  '_!=_(T, T): bool': (a: CelValue, b: CelValue) => !equal(a, b),
  '@in(T, list<T>): bool': (value: CelValue, list: CelList) => includes(list, value),
  '@in(K, map<K, V>): bool': (value: CelValue, map: CelMap) => {
    const key = keyOf(value)
    return key !== undefined && map.has(key)
  },
  ...forEach(ORDERED, (type) => ordering(type, type)),
  ...forEach('+ - * / %', (sign) => ({
    [`_${sign}_(int, int): int`]: (a: bigint, b: bigint) => int(INTEGER_OPERATIONS[sign]!(a, b)),
    [`_${sign}_(uint, uint): uint`]: (a: Integral, b: Integral) => uint(INTEGER_OPERATIONS[sign]!(a.value, b.value)),
  })),
  '_+_(double, double): double': (a: number, b: number) => a + b,
  '_-_(double, double): double': (a: number, b: number) => a - b,
  '_*_(double, double): double': (a: number, b: number) => a * b,
  '_/_(double, double): double': (a: number, b: number) => a / b,
  '_+_(string, string): string': (a: string, b: string) => a + b,
  '_+_(bytes, bytes): bytes': (a: Bytes, b: Bytes) => {
    spendOnText(a.value.length + b.value.length)
    return new Boxed('bytes', a.value + b.value)
  },
  '_+_(list<T>, list<T>): list<T>': (a: CelList, b: CelList) =>
    a instanceof UnorderedList ? a.union(b) : [...a, ...b],
}
