import { encodeBase64 } from '../base64.ts'
import { byteLength, compareStrings, sortedKeys } from '../bytes.ts'
import { GoError } from '../error.ts'
import { formatValue } from '../fmt/index.ts'
import { isSlice, Struct, Typed, typeName, type Operand } from '../typed.ts'
import { own, put } from '../value.ts'

// What Go's `reflect` says of the values that pass through a template. A bare bigint is an int64.

/** A `map[string]interface {}`. Unlike a `Value`, it may be changed in place, as sprig's `set` and `merge` do. */
export type Dict = Record<string, Operand>

export const ANY = 'interface {}'
export const DICT = 'map[string]interface {}'
export const LIST = '[]interface {}'

export const NIL_DICT = new Typed(DICT, null)
export const NIL_LIST = new Typed(LIST, null)

export function int(value: number | bigint): Typed<bigint> {
  return new Typed('int', BigInt(value))
}

export function stringList(items: readonly string[] | null): Typed {
  return new Typed('[]string', items)
}

/** A `[]byte`. */
export class Bytes extends Typed<readonly Operand[]> {
  constructor(readonly bytes: Uint8Array) {
    super(
      '[]uint8',
      Array.from(bytes, (byte) => new Typed('uint8', BigInt(byte))),
    )
  }

  override json(): Operand {
    return encodeBase64(this.bytes)
  }
}

/** The map that YAML decodes to when some key is not a string. Its entries are held under their keys' text. */
export class AnyKeyMap extends Typed<Dict> {
  readonly keys = new Map<string, Operand>()

  constructor(entries: Iterable<readonly [Operand, Operand]>) {
    super('map[interface {}]interface {}', {})
    for (const [key, value] of entries) {
      this.keys.set(formatValue(key), key)
      put(this.value, formatValue(key), value)
    }
  }

  override json(): never {
    throw new GoError(`json: unsupported type: ${this.type}`)
  }
}

/** What a value is made of, without its named type. */
export function underlying(value: Operand): Exclude<Operand, Typed> {
  return (value instanceof Typed ? value.value : value) as Exclude<Operand, Typed>
}

/** The name of the value's `reflect.Kind`. */
export function kindOf(value: Operand): string {
  if (value === null) return 'invalid'
  const type = typeName(value)
  if (type[0] === '*') return 'ptr'
  if (type[0] === '[') return 'slice'
  if (type.startsWith('map[')) return 'map'
  if (value instanceof Struct) return 'struct'
  if (type === 'time.Month' || type === 'time.Weekday') return 'int'
  return type.includes('.') ? typeName(underlying(value)) : type
}

/** The items of any slice. Undefined for other values. */
export function itemsOf(value: Operand): readonly Operand[] | undefined {
  if (isSlice(value)) return value
  return value instanceof Typed && value.type[0] === '[' ? ((value.value as Operand[] | null) ?? []) : undefined
}

/** The entries of any map. Undefined for other values. */
export function entriesOf(value: Operand): Dict | undefined {
  if (value === null || typeof value !== 'object' || isSlice(value)) return undefined
  if (!(value instanceof Typed)) return value
  return value.type.startsWith('map[') ? ((value.value as Dict | null) ?? {}) : undefined
}

/** A map's keys in the order that `range` takes them: each as it is held, and as the template sees it. */
export function orderedKeys(map: Operand): (readonly [string, Operand])[] {
  if (!(map instanceof AnyKeyMap)) return sortedKeys(entriesOf(map) ?? {}).map((key) => [key, key])
  return [...map.keys].sort(([a], [b]) => Number(a) - Number(b) || compareStrings(a, b))
}

/** The type of a slice's items or a map's values. */
export function elementType(container: Operand): string {
  const type = typeName(container)
  return type.slice(type.indexOf(']') + 1)
}

export function zeroOf(type: string): Operand {
  return type === ANY ? null : type === 'string' ? '' : new Typed(type, null)
}

export function lengthOf(value: Operand): number | undefined {
  const inner = underlying(value)
  if (typeof inner === 'string') return byteLength(inner)
  const entries = entriesOf(value)
  return entries === undefined ? itemsOf(value)?.length : Object.keys(entries).length
}

/** Whether `if` takes the value as true. Sprig's `empty` is the opposite. */
export function isTrue(value: Operand): boolean {
  const inner = underlying(value)
  if (inner === null || typeof inner !== 'object') return Boolean(inner) || Number.isNaN(inner)
  return isSlice(inner) ? inner.length > 0 : value instanceof Struct || hasEntries(inner)
}

/** Listing a map's keys takes time in its size, so a key that was found is tried first the next time. */
const knownKeys = new WeakMap<object, string>()

function hasEntries(map: object): boolean {
  const known = knownKeys.get(map)
  if (known !== undefined && Object.hasOwn(map, known)) return true
  const [key] = Object.keys(map)
  if (key !== undefined) knownKeys.set(map, key)
  return key !== undefined
}

/** `reflect.DeepEqual`: types must match too, so the int 3 is not the int64 3. */
export function deepEqual(a: Operand, b: Operand): boolean {
  if (a === b) return true
  if (a === null || b === null || typeof a !== 'object' || typeName(a) !== typeName(b)) return false
  const [left, right] = [underlying(a), underlying(b)]
  if (left === null || right === null || typeof left !== 'object') return left === right
  const entries = Object.entries(left)
  if (entries.length !== Object.keys(right).length) return false
  return entries.every(([key, item]) => {
    const other = own(right as Dict, key)
    return other !== undefined && deepEqual(item, other)
  })
}

/** A copy that shares no `Dict` with the original. */
export function deepCopy<T extends Operand>(value: T): T {
  if (value === null || typeof value !== 'object' || value instanceof Typed) return value
  if (isSlice(value)) return value.map(deepCopy) as Operand as T
  const copy: Dict = {}
  for (const key of Object.keys(value)) put<Operand>(copy, key, deepCopy((value as Dict)[key]!))
  return copy as T
}

/** What an action prints for a value. */
export function printable(value: Operand): Operand {
  return value === null ? '<no value>' : value
}
