import { GoError } from '../../error.ts'
import { forEach, type Functions } from '../library.ts'
import { contentOf } from '../macros.ts'
import { spend } from '../meter.ts'
import { Boxed, compare, includes, isCelList, isCelMap, optional, type CelList, type CelValue } from '../values.ts'
import { evaluatedInPlace, ORDERED } from './operators.ts'

function isZero(value: CelValue): boolean {
  if (value instanceof Boxed) return value.type !== 'type' && isZero(value.value ?? null)
  return isCelList(value) ? value.length === 0 : isCelMap(value) ? value.size === 0 : !value
}

function unwrap(list: CelList): CelList {
  return list.map(contentOf).filter((value) => value !== undefined)
}

export const OPTIONALS: Functions = {
  'optional::of(T): optional<T>': optional,
  'optional::ofNonZeroValue(T): optional<T>': (value: CelValue) => optional(isZero(value) ? undefined : value),
  'optional::none(): optional<T>': () => optional(undefined),
  'optional::unwrap(list<optional<T>>): list<T>': unwrap,
  'list<optional<T>>.unwrapOpt(): list<T>': unwrap,
  'list<T>.first(): optional<T>': (list: CelList) => optional(list[0]),
  'list<T>.last(): optional<T>': (list: CelList) => optional(list.at(-1)),
  'optional<T>.hasValue(): bool': ({ value }: Boxed) => value !== undefined,
  'optional<T>.value(): T': ({ value }: Boxed) => {
    if (value === undefined) throw new GoError('optional.none() dereference')
    return value
  },
  'optional<T>.or(optional<T>): optional<T>': evaluatedInPlace,
  'optional<T>.orValue(T): T': evaluatedInPlace,
}

function contains(list: CelList, wanted: CelList): boolean {
  return wanted.every((item) => includes(list, item))
}

export const SETS: Functions = {
  'sets::contains(list<T>, list<T>): bool': contains,
  'sets::equivalent(list<T>, list<T>): bool': (a: CelList, b: CelList) => contains(a, b) && contains(b, a),
  'sets::intersects(list<T>, list<T>): bool': (a: CelList, b: CelList) => a.some((item) => includes(b, item)),
}

function slice(list: CelList, start: bigint, end: bigint): CelList {
  const refuse = (reason: string): never => {
    throw new GoError(`cannot slice(${start}, ${end}), ${reason}`)
  }
  if (start < 0 || end < 0) refuse('negative indexes not supported')
  if (start > end) refuse('start index must be less than or equal to end index')
  return end > list.length ? refuse(`list is length ${list.length}`) : list.slice(Number(start), Number(end))
}

function flatten(list: CelList, depth = 1n): CelList {
  if (depth < 0) throw new GoError('level must be non-negative')
  spend(list.length)
  return list.flatMap((item) => (depth > 0 && isCelList(item) ? flatten(item, depth - 1n) : [item]))
}

function distinct(list: CelList): CelList {
  const kept: CelValue[] = []
  for (const item of list) if (!includes(kept, item)) kept.push(item)
  return kept
}

/** cel-go's list extensions, version 3. */
export const LISTS: Functions = {
  'list<T>.slice(int, int): list<T>': slice,
  'list<dyn>.flatten(): list<dyn>': flatten,
  'list<dyn>.flatten(int): list<dyn>': flatten,
  'list<T>.distinct(): list<T>': distinct,
  'list<T>.reverse(): list<T>': (list: CelList) => list.toReversed(),
  'lists::range(int): list<int>': (count: bigint) => {
    spend(Math.max(Number(count), 0))
    return Array.from({ length: Number(count) }, (_, index) => BigInt(index))
  },
  ...forEach(ORDERED, (type) => ({
    [`list<${type}>.sort(): list<${type}>`]: (list: CelList) => {
      spend(list.length)
      return list.toSorted(compare)
    },
  })),
}
