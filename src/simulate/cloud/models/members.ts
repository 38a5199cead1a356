import { compact, isList, isMap, withKey, type ValueMap } from '../../../go/value.ts'

/** Gives an object with the same-named attributes of another, and those of `renamed` (new name to old). */
export function members(same: string, renamed: Readonly<Record<string, string>> = {}): (from: ValueMap) => ValueMap {
  const pairs = [...same.split(' ').map((name) => [name, name] as const), ...Object.entries(renamed)]
  return (from) => compact(Object.fromEntries(pairs.map(([name, source]) => [name, from[source] ?? undefined])))
}

/** An object with `change` applied to each item of its block `name`. */
export function withItems(object: ValueMap, name: string, change: (item: ValueMap) => ValueMap): ValueMap {
  const items = object[name]
  if (!isList(items)) return object
  return withKey(object, name, items.filter(isMap).map(change))
}
