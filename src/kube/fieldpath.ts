import { GoError, wrap } from '../go/error.ts'
import { LimitError } from '../go/limit.ts'
import type { Path } from '../go/path.ts'
import { quote } from '../go/strconv.ts'
import { isList, isMap, own, withKey, type Value, type ValueMap } from '../go/value.ts'

// Crossplane's field paths, such as `spec.ports[0].name`. Errors are crossplane-runtime's.

/** A write past this index is refused, so a path cannot make a huge list. */
const MAX_INDEX = 1024
/** Our own limit, far above real use, so a path cannot nest a value past what the stack holds. */
const MAX_SEGMENTS = 200

const WILDCARD = '*'

/** The one failure that an optional source forgives. */
export class FieldNotFound extends GoError {}

function unquoted(field: string): string {
  let [start, end] = [0, field.length]
  while (start < end && `'"`.includes(field[start]!)) start++
  while (start < end && `'"`.includes(field[end - 1]!)) end--
  return field.slice(start, end)
}

function bracketed(text: string): string | number {
  return /^\d+$/.test(text) && Number(text) < 2 ** 32 ? Number(text) : unquoted(text)
}

function segmentsOf(text: string): Path {
  function fail(problem: string, at: number): never {
    const bytes = new TextEncoder().encode(text.slice(0, at)).length
    throw new GoError(`${problem} '${text[at]}' at position ${bytes}`)
  }
  const path: (string | number)[] = []
  let start = 0
  for (let at = 0; at <= text.length; at++) {
    const mark = text[at]
    if (mark === ']') fail('unexpected', at)
    if (mark !== '.' && mark !== '[' && mark !== undefined) continue
    if (at > start) path.push(unquoted(text.slice(start, at)))
    if (mark === '.') {
      if (at === 0 || at === text.length - 1) fail('unexpected', at)
      if (text[at + 1] === '.' || text[at + 1] === '[') fail('unexpected', at + 1)
    } else if (mark === '[') {
      const close = text.indexOf(']', at)
      if (close < 0) fail('unterminated', at)
      const inside = text.slice(at + 1, close)
      if (inside === '') fail('unexpected', close)
      if (inside.includes('[')) fail('unexpected', at + 1 + inside.indexOf('['))
      path.push(bracketed(inside))
      at = close
    }
    start = at + 1
  }
  if (path.length > MAX_SEGMENTS) throw new LimitError(`Patchbay's limit is ${MAX_SEGMENTS} segments`)
  return path
}

/** Throws a `GoError` for a malformed path. The empty text is the empty path. */
export function parseFieldPath(text: string): Path {
  try {
    return segmentsOf(text)
  } catch (error) {
    throw wrap(`cannot parse path ${quote(text)}`, error)
  }
}

/** Spells a path as Crossplane's messages do. */
export function formatFieldPath(path: Path): string {
  const needsBrackets = (segment: string | number): boolean =>
    typeof segment === 'number' || segment === WILDCARD || segment.includes('.')
  return path
    .map((segment) => (needsBrackets(segment) ? `[${segment}]` : `.${segment}`))
    .join('')
    .replace(/^\./, '')
}

/**
 * The value at a path, or the error as a value: most patches with an absent source are simply skipped, and they should
 * not pay for a stack trace. The empty path gives null.
 */
export function lookUp(root: ValueMap, path: Path): { value: Value } | { missing: string } {
  let value: Value = path.length === 0 ? null : root
  for (const [index, segment] of path.entries()) {
    const upTo = (length: number): string => formatFieldPath(path.slice(0, length))
    let next: Value | undefined
    if (typeof segment === 'number') {
      if (!isList(value)) throw new GoError(`${upTo(index)}: not an array`)
      next = value[segment]
      if (next === undefined) return { missing: `${upTo(index + 1)}: no such element` }
    } else {
      if (value === null) return { missing: `${upTo(index)}: expected map, got nil` }
      if (!isMap(value)) throw new GoError(`${upTo(index)}: not an object`)
      next = own(value, segment)
      if (next === undefined) return { missing: `${upTo(index + 1)}: no such field` }
    }
    value = next
  }
  return { value }
}

/** Throws `FieldNotFound` for an absent field, and another `GoError` for a path through the wrong type. */
export function getField(root: ValueMap, path: Path): Value {
  const found = lookUp(root, path)
  if ('missing' in found) throw new FieldNotFound(found.missing)
  return found.value
}

/**
 * A copy with `value` at the path. Absent maps and lists are made, and lists are padded with nulls. Go's setter also
 * turns whole floats into integers: pass `withIntegers(value)` where that shows.
 */
export function setField(root: ValueMap, path: Path, value: Value): ValueMap {
  const tooLarge = path.find((segment) => typeof segment === 'number' && segment > MAX_INDEX)
  if (tooLarge !== undefined) throw new GoError(`index ${tooLarge} is greater than max allowed index ${MAX_INDEX}`)
  function into(current: Value | undefined, depth: number): Value {
    const segment = path[depth]
    if (segment === undefined) return value
    if (typeof segment === 'string') {
      if (current !== undefined && !isMap(current)) {
        throw new GoError(`${formatFieldPath(path.slice(0, depth))} is not an object`)
      }
      return withKey(current ?? {}, segment, into(own(current, segment), depth + 1))
    }
    if (current !== undefined && !isList(current)) {
      throw new GoError(`${formatFieldPath(path.slice(0, depth))} is not an array`)
    }
    const items = [...(current ?? [])]
    while (items.length <= segment) items.push(null)
    // A null in a list is a free slot, where a null in a map is in the way.
    items[segment] = into(items[segment] ?? undefined, depth + 1)
    return items
  }
  return path.length === 0 ? root : (into(root, 0) as ValueMap)
}

function rewrap(context: string, cause: unknown): GoError {
  const wrapped = wrap(context, cause)
  return cause instanceof FieldNotFound ? new FieldNotFound(wrapped.message) : wrapped
}

function expand(root: ValueMap, path: Path, from: number): Path[] {
  const at = path.indexOf(WILDCARD, from)
  const prefix = at < 0 ? path : path.slice(0, at)
  const found = prefix.length === 0 ? { value: root } : lookUp(root, prefix)
  if ('missing' in found) return []
  if (at < 0) return [path]
  const { value } = found
  const spelt = quote(formatFieldPath(prefix))
  if (value === null) throw new FieldNotFound(`wildcard field ${spelt} is not found in the path`)
  if (!isList(value) && !isMap(value)) throw new GoError(`${spelt}: unexpected wildcard usage`)
  return (isList(value) ? [...value.keys()] : Object.keys(value).map(unquoted)).flatMap((key) => {
    const narrowed = path.with(at, key)
    try {
      return expand(root, narrowed, at + 1)
    } catch (error) {
      throw rewrap(`${quote(formatFieldPath(narrowed))}: cannot expand wildcards`, error)
    }
  })
}

/** Every existing field that a path with `[*]` in it stands for. */
export function expandWildcards(root: ValueMap, path: Path): Path[] {
  try {
    return expand(root, path, 0)
  } catch (error) {
    throw rewrap(`cannot expand wildcards for segments: ${quote(formatFieldPath(path))}`, error)
  }
}
