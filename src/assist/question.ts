import type { Samples } from './samples.ts'
import type { Sites } from './site.ts'
import type { Cursor } from './text/cursor.ts'

/** A cursor in YAML, with all that can be known around it. */
export interface Question {
  readonly cursor: Cursor
  readonly sites: Sites
  readonly samples: Samples
  /** Whether the YAML is the text that a template prints. */
  readonly inTemplate: boolean
}
