import type { FindingCode } from './codes.ts'
import type { SourceRange } from './source.ts'

export type Severity = 'error' | 'warning' | 'info'

/** Replaces a range. A range in a file that does not exist yet creates that file. */
export interface TextEdit {
  readonly range: SourceRange
  readonly text: string
}

/** The one right change to the user's text. It leaves comments and layout alone. */
export interface Fix {
  readonly title: string
  readonly edits: readonly TextEdit[]
}

/** Something to tell the user. It is plain data, so it can leave the worker. */
export interface Diagnostic {
  readonly code: FindingCode
  readonly severity: Severity
  /** What happened, to which value, and what to write. It holds no location: `source` does. */
  readonly message: string
  readonly source?: SourceRange | undefined
  /** The id of the step that shows it. */
  readonly step?: number | undefined
  readonly fix?: Fix | undefined
}
