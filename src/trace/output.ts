import { valueAt, type Path } from '../go/path.ts'
import { isList, isMap, type Value } from '../go/value.ts'
import type { OutputRange, RenderedDocument } from './kinds/templates.ts'

// Between a rendered document's fields and the template output that they were read from.

/** Where a field shows in the output: a scalar's own text, and for anything else its key. */
export function outputRangeOf(document: RenderedDocument, path: Path): OutputRange {
  const { range, keyRange } = document.node.at(...path)
  const value = valueAt(document.value, path)
  const { start, end } = isList(value) || isMap(value) ? (keyRange ?? { ...range, end: range.start + 1 }) : range
  return { start: document.start + start, end: document.start + end }
}

export interface Leaf {
  readonly path: Path
  readonly value: Value
}

/** Every field of a value that is not a map or a list. */
export function leavesOf(value: Value, path: Path = []): Leaf[] {
  if (isList(value)) return value.flatMap((item, index) => leavesOf(item, [...path, index]))
  return isMap(value)
    ? Object.entries(value).flatMap(([key, item]) => leavesOf(item, [...path, key]))
    : [{ path, value }]
}
