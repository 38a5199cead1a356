import type { StepAnchor } from '../../explain/anchor.ts'
import type { Caveat } from '../../explain/caveats.ts'
import type { Diagnostic } from '../../trace/diagnostic.ts'
import type { Verdict } from '../../trace/kinds/cluster.ts'
import type { File } from '../../workspace/workspace.ts'

/** A call of a function in a folder's `queries.ts`. */
export interface Question {
  readonly folder: string
  readonly name: string
  readonly args: unknown
}

export interface RunRequest {
  readonly files: readonly File[]
  /** The step to find again in the new trace. */
  readonly anchor: StepAnchor | undefined
  /** That step's id in the run on screen. */
  readonly step: number
  /** What the page will ask about the new run, if the step keeps its id. Each is under a key of the page's choice. */
  readonly expected: ReadonlyMap<string, Question>
}

/** A run that got to its end. The worker keeps its trace until the next one does. */
export interface RunSummary {
  /** Names the run in queries. */
  readonly id: number
  readonly phases: readonly { readonly verdict: Verdict; readonly rounds: number }[]
  readonly caveats: readonly Caveat[]
  /** There was never a resource, so the verdict says nothing. */
  readonly isEmpty: boolean
  /** The id of the step that the request's anchor names. */
  readonly step: number
}

export interface RunReply {
  readonly diagnostics: readonly Diagnostic[]
  /** Undefined when the text is broken. */
  readonly summary: RunSummary | undefined
  /** For expected questions, by their keys. */
  readonly answers: ReadonlyMap<string, unknown>
}

export type WorkerRequest = { readonly id: number } & (
  | { readonly type: 'run'; readonly request: RunRequest; readonly packsUrl: string }
  | {
      readonly type: 'query'
      /** Undefined for a query that does not read a run. */
      readonly run: number | undefined
      readonly question: Question
    }
)

export type WorkerReply = { readonly id: number } & (
  | { readonly type: 'done'; readonly value: unknown }
  | { readonly type: 'outdated' }
  | { readonly type: 'failed'; readonly message: string }
)
