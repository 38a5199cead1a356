import type { Path } from '../go/path.ts'

/** A stretch of a workspace file, in UTF-16 offsets into the text as the user gave it. `end` is exclusive. */
export interface SourceRange {
  readonly file: string
  readonly start: number
  readonly end: number
}

/** Where a value was written. It mirrors the value's tree, so code that walks a value can walk its source alongside. */
export interface SourceNode {
  readonly range: SourceRange
  /** The key that holds this value, when it sits in a map. */
  readonly keyRange: SourceRange | undefined
  /** False when the path asked for is not in the text. The ranges are then those of its nearest ancestor. */
  readonly exact: boolean
  at(...path: Path): SourceNode
  /** Where characters `start` to `end` of this string's value stand in the file, through indentation and escapes. */
  slice(start: number, end: number): SourceRange
}

/** From a field's key to the end of its value. */
export function fieldRange({ range, keyRange }: SourceNode): SourceRange {
  return keyRange !== undefined && keyRange.start < range.start ? { ...range, start: keyRange.start } : range
}

export function contains(outer: SourceRange, inner: SourceRange): boolean {
  return outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end
}

/** A write's `origin` for an object that is as it was pasted. */
export function pastedAt(source: SourceNode): (path: Path) => SourceRange | undefined {
  return (path) => {
    const node = source.at(...path)
    return node.exact ? node.range : undefined
  }
}
