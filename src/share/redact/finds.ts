import type { SourceRange } from '../../trace/source.ts'

export type SensitiveKind = 'secret' | 'credential' | 'account' | 'host' | 'word'

/** A place where something stands that its owner may not want to publish. */
export interface Find {
  readonly kind: SensitiveKind
  readonly range: SourceRange
  /** What it says, after decoding. */
  readonly value: string
  /** Whether it is written in base64. */
  readonly encoded?: boolean
}

/** Each match of a pattern: its last group that took part, or else the whole. The pattern has the flags `d` and `g`. */
export function matchesIn(file: string, text: string, kind: SensitiveKind, pattern: RegExp): Find[] {
  return Array.from(text.matchAll(pattern), ({ indices }) => {
    const [start, end] = indices!.findLast((group) => group !== undefined)!
    return { kind, range: { file, start, end }, value: text.slice(start, end) }
  })
}

/** The same find, without the quotes around it. */
export function unquoted(find: Find): Find {
  if (!/^(["']).*\1$/s.test(find.value)) return find
  const range = { ...find.range, start: find.range.start + 1, end: find.range.end - 1 }
  return { ...find, range, value: find.value.slice(1, -1) }
}

/** The finds of one file in order, without those that overlap an earlier or a longer one. */
export function apart(finds: readonly Find[]): Find[] {
  let end = 0
  return finds
    .toSorted((a, b) => a.range.start - b.range.start || b.range.end - a.range.end)
    .filter(({ range }) => {
      const isFree = range.start >= end
      if (isFree) end = range.end
      return isFree
    })
}
