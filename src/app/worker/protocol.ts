import type { StepAnchor } from '../../explain/anchor.ts'
import type { Caveat } from '../../explain/caveats.ts'
import type { Diagnostic } from '../../trace/diagnostic.ts'
import type { Verdict } from '../../trace/kinds/cluster.ts'
import type { File } from '../../workspace/workspace.ts'

export interface RunRequest {
  readonly files: readonly File[]
  /** The step to find again in the new trace. */
  readonly anchor: StepAnchor | undefined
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
}

export type WorkerRequest = { readonly id: number } & (
  | { readonly type: 'run'; readonly request: RunRequest; readonly packsUrl: string }
  | {
      readonly type: 'query'
      /** Undefined for a query that does not read a run. */
      readonly run: number | undefined
      readonly folder: string
      readonly name: string
      readonly args: unknown
    }
)

export type WorkerReply = { readonly id: number } & (
  | { readonly type: 'done'; readonly value: unknown }
  | { readonly type: 'outdated' }
  | { readonly type: 'failed'; readonly message: string }
)
