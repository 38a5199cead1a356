import type { TextEdit } from '../../trace/diagnostic.ts'
import type { SourceRange } from '../../trace/source.ts'

/** The edits that take one thing out of a workspace. */
export type Cut = readonly TextEdit[]

/** A stretch of a file that is read as lines and not as YAML: a template, a long string, or text that is broken. */
export interface Region extends SourceRange {
  /** The whole file. */
  readonly text: string
}

/** Fields that a cluster or a reader needs even where the engine does without. They go only with what holds them. */
export const NEEDED_KEYS: ReadonlySet<string> = new Set(
  'apiVersion kind name mode step functionRef type group names plural served referenceable package'.split(' '),
)

export function removal(file: string, start: number, end: number): TextEdit {
  return { range: { file, start, end }, text: '' }
}
