import { cached } from '../../go/cached.ts'
import { mapAt, spellPath, valueAt, type Path } from '../../go/path.ts'
import { isList, isMap, type Value, type ValueMap } from '../../go/value.ts'
import type { Read, Step } from '../../trace/step.ts'
import { counted, listNames, nearestName } from '../../trace/wording.ts'

/** A source that a patch did not find. */
export interface Missing {
  readonly read: Read
  /** The longest start of its path that exists. */
  readonly existing: Path
}

/** How far below the top-level field a misplaced name is looked for. */
const SEARCH_DEPTH = 3
/** A map with more keys is data, where a near name means nothing, and reading it for each patch would be quadratic. */
const MOST_FIELDS = 200

const fieldLists = new WeakMap<object, readonly string[]>()

function fieldsOf(map: ValueMap): readonly string[] {
  const keys = cached(fieldLists, map, Object.keys)
  return keys.length > MOST_FIELDS ? [] : keys
}

/** The same path with several segments read as one key, where that key exists. */
export function withDottedKey({ read, existing }: Missing): Path | undefined {
  const [parent, rest] = [mapAt(read.document, ...existing) ?? {}, read.path.slice(existing.length)]
  for (let length = rest.length; length > 1; length--) {
    const key = rest.slice(0, length).join('.')
    if (Object.hasOwn(parent, key)) return [...existing, key, ...rest.slice(length)]
  }
  return undefined
}

function pathsTo(name: string | number, value: Value | undefined, path: Path): Path[] {
  if (!isMap(value) || path.length > SEARCH_DEPTH) return []
  return fieldsOf(value).flatMap((key) => (key === name ? [[...path, key]] : pathsTo(name, value[key], [...path, key])))
}

/** The same field with a level more or less on the way to it, as `spec.region` is to `spec.parameters.region`. */
function misplaced({ document, path }: Read): Path | undefined {
  // Fields of a status come and go, and share names such as `id` at every level.
  if (path[0] === 'status') return undefined
  const top = path.slice(0, 1)
  const within = (outer: Path, inner: Path): boolean => inner.every((segment) => outer.includes(segment))
  const found = pathsTo(path.at(-1) ?? '', valueAt(document, top), top).filter(
    (other) => within(other, path) || within(path, other),
  )
  return found.length === 1 ? found[0] : undefined
}

function respelt({ read, existing }: Missing): Path | undefined {
  const name = nearestName(String(read.path[existing.length]), fieldsOf(mapAt(read.document, ...existing) ?? {}))
  return name === undefined ? undefined : read.path.with(existing.length, name)
}

/** An existing field that may have been meant: a key with dots, a slip of spelling, or the same name elsewhere. */
export function likelySource(missing: Missing): Path | undefined {
  const guesses = [withDottedKey(missing), respelt(missing), misplaced(missing.read)]
  return guesses.find((path) => path !== undefined && valueAt(missing.read.document, path) !== undefined)
}

export function missingSource(step: Step<'patch'>): Missing | undefined {
  const read = step.reads[step.detail.missing ?? -1]
  if (read === undefined) return undefined
  let existing = read.path
  while (existing.length > 0 && valueAt(read.document, existing) === undefined) existing = existing.slice(0, -1)
  return { read, existing }
}

/** The deepest parent of a missing source that exists, and what it holds. */
export function describeParent({ read, existing }: Missing): string | undefined {
  if (existing.length === 0) return undefined
  const [parent, name] = [valueAt(read.document, existing), spellPath(existing)]
  if (isList(parent)) return `${name} has ${counted(parent.length, 'item')}`
  if (!isMap(parent)) return `${name} is null`
  const keys = Object.keys(parent)
  return keys.length === 0 ? `${name} is empty` : `${name} has ${listNames(keys, 'and', 3)}`
}
