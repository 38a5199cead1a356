import { compareStrings } from '../bytes.ts'
import { GoError } from '../error.ts'
import { isList, isMap, type Value } from '../value.ts'
import { spend, spendOnText } from './meter.ts'

/** `bigint` is an int and `number` a double. */
export type CelValue = null | boolean | bigint | number | string | CelList | CelMap | Boxed
export type CelList = readonly CelValue[]
export type MapKey = string | bigint | boolean
export type CelMap = ReadonlyMap<MapKey, CelValue>

/** A value of a type that JavaScript lacks. Two are equal when their types and contents are. */
export class Boxed<Content extends CelValue | undefined = CelValue | undefined> {
  readonly type: string
  readonly value: Content

  constructor(type: string, value: Content) {
    this.type = type
    this.value = value
  }
}

/** A protobuf message. Every field can be read, and `has` tells those that are set. */
export class Message extends Map<MapKey, CelValue> {
  readonly present: ReadonlySet<MapKey>

  constructor(fields: Readonly<Record<string, CelValue>>, present: readonly string[]) {
    super(Object.entries(fields))
    this.present = new Set(present)
  }
}

/** A list that equals any other with the same items, in whatever order. */
export class UnorderedList extends Array<CelValue> {
  /** The fields that tell its items apart. With none, their values do. */
  private fields: readonly string[] = []

  static override get [Symbol.species](): ArrayConstructor {
    return Array
  }

  static keyedBy(fields: readonly string[], items: CelList): UnorderedList {
    return Object.assign(UnorderedList.from(items) as UnorderedList, { fields })
  }

  /** `+`: an item that it has already is replaced where it stands. */
  union(other: CelList): UnorderedList {
    const identity = (item: CelValue): CelValue =>
      this.fields.length > 0 && isCelMap(item) ? this.fields.map((field) => item.get(field) ?? null) : item
    const items = [...this]
    for (const item of other) {
      const index = items.findIndex((each) => equal(identity(each), identity(item)))
      items[index < 0 ? items.length : index] = item
    }
    return UnorderedList.keyedBy(this.fields, items)
  }
}

/** Nanoseconds since 1970, and a number of nanoseconds. */
export const TIMESTAMP = 'google.protobuf.Timestamp'
export const DURATION = 'google.protobuf.Duration'
export const OPTIONAL = 'optional_type'

export type Integral = Boxed<bigint>
/** The content is a Go string: see `bytes.ts`. */
export type Bytes = Boxed<string>

export function optional(value: CelValue | undefined): Boxed {
  return new Boxed(OPTIONAL, value)
}

export function isOptional(value: CelValue): value is Boxed {
  return value instanceof Boxed && value.type === OPTIONAL
}

export function isCelList(value: CelValue): value is CelList {
  return Array.isArray(value)
}

export function isCelMap(value: CelValue | undefined): value is CelMap {
  return value instanceof Map
}

export function typeName(value: CelValue): string {
  if (value === null) return 'null_type'
  if (value instanceof Boxed) return value.type
  if (typeof value === 'object') return isCelList(value) ? 'list' : 'map'
  if (typeof value === 'string') return 'string'
  return typeof value === 'bigint' ? 'int' : typeof value === 'number' ? 'double' : 'bool'
}

export function noSuchOverload(): never {
  throw new GoError('no such overload')
}

/** The value of an int, a uint or a double. */
export function numberOf(value: CelValue): bigint | number | undefined {
  if (typeof value === 'bigint' || typeof value === 'number') return value
  return value instanceof Boxed && value.type === 'uint' ? (value as Integral).value : undefined
}

/** What a value stands for as a key or an index: 1, 1u and 1.0 are the same. */
export function keyOf(value: CelValue): MapKey | undefined {
  if (typeof value === 'string' || typeof value === 'boolean') return value
  const number = numberOf(value)
  return typeof number !== 'number' ? number : Number.isInteger(number) ? BigInt(number) : undefined
}

export function equal(a: CelValue | undefined, b: CelValue | undefined): boolean {
  spend(0.1)
  if (a === undefined || b === undefined) return a === b
  const [x, y] = [numberOf(a), numberOf(b)]
  if (x !== undefined && y !== undefined) return !Number.isNaN(x) && !Number.isNaN(y) && compare(x, y) === 0
  if (a instanceof Boxed) return b instanceof Boxed && a.type === b.type && equal(a.value, b.value)
  if (isCelMap(a)) return isCelMap(b) && a.size === b.size && [...a].every(([key, item]) => equal(item, b.get(key)))
  if (typeof a === 'string' && typeof b === 'string') spendOnText(Math.min(a.length, b.length))
  if (!isCelList(a) || !isCelList(b)) return a === b
  if (a.length !== b.length) return false
  return a instanceof UnorderedList
    ? b.every((item) => includes(a, item))
    : a.every((item, index) => equal(item, b[index]))
}

export function includes(list: CelList, value: CelValue): boolean {
  return list.some((item) => equal(item, value))
}

/** Negative, zero or positive. Numbers compare across their types, and nothing else does. */
export function compare(a: CelValue, b: CelValue): number {
  const [x, y] = [numberOf(a), numberOf(b)]
  if (x !== undefined && y !== undefined) {
    if (Number.isNaN(x) || Number.isNaN(y)) throw new GoError('NaN values cannot be ordered')
    return x < y ? -1 : x > y ? 1 : 0
  }
  if (typeof a === 'string' && typeof b === 'string') return compareStrings(a, b)
  if (typeof a === 'boolean' && typeof b === 'boolean') return Number(a) - Number(b)
  const alike = a instanceof Boxed && b instanceof Boxed && a.type === b.type
  return alike ? compare(a.value ?? null, b.value ?? null) : noSuchOverload()
}

const converted = new WeakMap<object, CelValue>()

/** A JSON value. Its numbers keep the types that they have. */
export function fromJson(value: Value): CelValue {
  if (!isList(value) && !isMap(value)) return value
  let result = converted.get(value)
  if (result === undefined) {
    result = isList(value)
      ? value.map(fromJson)
      : new Map(Object.entries(value).map(([key, item]) => [key, fromJson(item)]))
    converted.set(value, result)
  }
  return result
}
