import type { Path } from '../../go/path.ts'
import type { Fault } from '../../go/template/error.ts'
import type { NoteKind } from '../../go/template/lineage.ts'
import type { Action } from '../../go/template/nodes.ts'
import type { ValueMap } from '../../go/value.ts'
import type { Place } from '../place.ts'
import type { SourceNode, SourceRange } from '../source.ts'
import type { Read } from '../step.ts'

/** UTF-16 offsets into a template's output. `end` is exclusive. */
export interface OutputRange {
  readonly start: number
  readonly end: number
}

/** An action as it was written. */
export interface ActionSite {
  /** With its delimiters. For a block, the opening action. */
  readonly source: SourceRange
  readonly code: string
}

/** Something about a value that a user would want to know, with the action at which it arose. */
export interface TemplateNote extends ActionSite {
  readonly kind: NoteKind
  /** The name of the function whose result varies, or else the text that was printed. */
  readonly text: string
  readonly fields: readonly Path[]
}

/** One run of an action. */
export interface Evaluation extends ActionSite {
  /** The Go type of its value. */
  readonly goType: string
  /** The fields of the request that the value came from, present or not, through variables and functions. */
  readonly fields: readonly Path[]
  readonly notes: readonly TemplateNote[]
}

export interface ActionDetail extends Evaluation {
  readonly kind: Action['kind']
  /** On one short line. */
  readonly value: string
  /** Which run of the action this is, from 1, and how many there were. Only the first few become steps. */
  readonly run: number
  readonly runs: number
  /** For `if`, `with` and `range`: the text that its value chose, and the text that it passed over. */
  readonly taken?: SourceRange | undefined
  readonly skipped?: SourceRange | undefined
}

/** A stretch of the output, and the literal text or action that printed it. */
export interface OutputSpan extends OutputRange {
  readonly source: SourceRange
  /** Undefined for literal text. */
  readonly action: Evaluation | undefined
  /** The id of the last step that had begun when it was printed. */
  readonly step: number
}

/** One YAML or JSON document of the output. */
export interface RenderedDocument extends OutputRange {
  readonly value: ValueMap
  /** Its ranges count from the document's `start`. */
  readonly node: SourceNode
  /** The keys that were printed twice in one map, each at the second time. */
  readonly repeatedKeys: readonly OutputRange[]
  /** A line that is indented less than the document's first. From there on, nothing was read. */
  readonly ignored: OutputRange | undefined
  /** Where it went. Undefined until then, and for a document that sets no field, such as `ExtraResources`. */
  place?: Place
}

export interface TemplateFailure {
  /** `source`: no template was found. `yaml`: the output cannot be read. `document`: what it holds is refused. */
  readonly stage: Fault['stage'] | 'source' | 'yaml' | 'document'
  /** The real program's message, without what it says of the location. */
  readonly problem: string
  readonly source: SourceRange
  /** The text of `source`, for a fault in the template itself. */
  readonly code?: string
  /** The fields of the request that the failing action had read. */
  readonly fields?: readonly Path[]
  /** Where the output shows the fault. */
  readonly output?: OutputRange
  /** The document and the field that were refused. */
  readonly at?: { readonly document: RenderedDocument; readonly path: Path }
}

export interface TemplateDetail {
  /** What `.` was: the request as the template saw it. */
  readonly data: ValueMap
  /** After a failure, what had been printed by then. */
  readonly output: string
  /** In order. They cover the whole output. */
  readonly spans: readonly OutputSpan[]
  readonly documents: readonly RenderedDocument[]
  readonly failure?: TemplateFailure
  /** The spans that overlap a range, or that touch an empty one. */
  readonly spansIn: (range: OutputRange) => readonly OutputSpan[]
  /** What printed a range: its first action, or else its literal text. */
  readonly sourceOf: (range: OutputRange) => SourceRange
  /** A field of the request as a read of the document that it belongs to, when there is one. */
  readonly readOf: (field: Path) => Read | undefined
}

/** The steps of function-go-templating: function > template > each `action`, then a `resource` for each document. */
export interface TemplateSteps {
  /** One execution of a step's templates. */
  readonly template: TemplateDetail
  readonly action: ActionDetail
  /** A document that is not a composed resource: the XR's status, or one of the function's own kinds. */
  readonly document: { readonly kind: string }
}
