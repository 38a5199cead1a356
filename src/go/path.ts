import { isList, isMap, own, withKey, type Value, type ValueList, type ValueMap } from './value.ts'

/** The map keys and list indexes that lead into a value. */
export type Path = readonly (string | number)[]

export function valueAt(root: Value | undefined, path: Path): Value | undefined {
  let value = root
  for (const segment of path) {
    if (typeof segment === 'number') value = isList(value) ? value[segment] : undefined
    else value = isMap(value) ? own(value, segment) : undefined
  }
  return value
}

export function stringAt(root: Value | undefined, ...path: Path): string | undefined {
  const value = valueAt(root, path)
  return typeof value === 'string' ? value : undefined
}

export function mapAt(root: Value | undefined, ...path: Path): ValueMap | undefined {
  const value = valueAt(root, path)
  return isMap(value) ? value : undefined
}

/** The list at a path, or an empty one. */
export function listAt(root: Value | undefined, ...path: Path): ValueList {
  const value = valueAt(root, path)
  return isList(value) ? value : []
}

/** The strings in the list at a path. */
export function stringsAt(root: Value | undefined, ...path: Path): string[] {
  return listAt(root, ...path).filter((item) => typeof item === 'string')
}

/**
 * A copy with `value` under the given keys, making maps on the way. Undefined removes the last key. The same map comes
 * back when nothing changes.
 */
export function withValueAt(root: ValueMap, keys: readonly string[], value: Value | undefined): ValueMap {
  const key = keys[0]
  if (key === undefined) return isMap(value) ? value : {}
  if (keys.length === 1) return withKey(root, key, value)
  const child = own(root, key)
  if (!isMap(child) && value === undefined) return root
  return withKey(root, key, withValueAt(isMap(child) ? child : {}, keys.slice(1), value))
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((segment, index) => segment === path[index])
}

/** Spells a path as a Crossplane field path: `spec.ports[0]`, `metadata.labels[example.org/tier]`. */
export function spellPath(path: Path): string {
  return path
    .map((segment, index) => {
      if (typeof segment === 'number' || segment.includes('.')) return `[${segment}]`
      return index === 0 ? segment : `.${segment}`
    })
    .join('')
}

/** Whether one path leads into the other, or they are the same. */
export function overlaps(a: Path, b: Path): boolean {
  return startsWith(a, b) || startsWith(b, a)
}
