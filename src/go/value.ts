/**
 * A JSON value as Go holds it: `bigint` is int64 and `number` is float64. Values are never changed in place, so the
 * states of a trace share whatever a step left alone.
 */
export type Value = null | boolean | string | bigint | number | ValueList | ValueMap

export type ValueList = readonly Value[]

/**
 * Keys come from users and may be `__proto__` or `constructor`. Read such a key with `own`. Write it with `withKey`,
 * `put`, a spread, a computed key in a literal or `Object.fromEntries`, never with `map[key] = …`.
 */
export interface ValueMap {
  readonly [key: string]: Value
}

/** A map that is still being built. */
export type DraftMap = Record<string, Value>

export function isList(value: Value | undefined): value is ValueList {
  return Array.isArray(value)
}

export function isMap(value: Value | undefined): value is ValueMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function isNumeric(value: Value | undefined): value is bigint | number {
  return typeof value === 'bigint' || typeof value === 'number'
}

export function own<T>(map: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return map !== undefined && Object.hasOwn(map, key) ? map[key] : undefined
}

export function put<T>(draft: Record<string, T>, key: string, value: NoInfer<T>): void {
  if (key === '__proto__') {
    Object.defineProperty(draft, key, { value, enumerable: true, writable: true, configurable: true })
  } else draft[key] = value
}

/** A copy with `key` set, or without it when `value` is undefined. The same map when nothing changes. */
export function withKey(map: ValueMap, key: string, value: Value | undefined): ValueMap {
  if (own(map, key) === value) return map
  if (value !== undefined) return { ...map, [key]: value }
  const { [key]: _dropped, ...rest } = map
  return rest
}

/** A map of the entries that are defined. */
export function compact(entries: Readonly<Record<string, Value | undefined>>): ValueMap {
  const draft: DraftMap = {}
  for (const key in entries) {
    const value = entries[key]
    if (value !== undefined) put(draft, key, value)
  }
  return draft
}

/** Equality of the JSON that two values encode to: the int64 3 equals the float64 3, and key order is ignored. */
export function jsonEqual(a: Value | undefined, b: Value | undefined): boolean {
  if (a === b) return true
  if (isNumeric(a)) return isNumeric(b) && typeof a !== typeof b && Number(a) === Number(b)
  if (isList(a)) return isList(b) && a.length === b.length && a.every((item, index) => jsonEqual(item, b[index]))
  if (!isMap(a) || !isMap(b)) return false
  const keys = Object.keys(a)
  return keys.length === Object.keys(b).length && keys.every((key) => jsonEqual(a[key], own(b, key)))
}

/** What Go's `%T` prints for a value decoded from JSON. */
export function goType(value: Value): string {
  if (value === null) return '<nil>'
  if (isList(value)) return '[]interface {}'
  if (isMap(value)) return 'map[string]interface {}'
  if (typeof value === 'bigint') return 'int64'
  if (typeof value === 'number') return 'float64'
  return typeof value === 'boolean' ? 'bool' : 'string'
}
