import type { Value, ValueMap } from '../go/value.ts'
import type { Store } from '../kube/store.ts'
import type { Document, Workspace } from '../workspace/workspace.ts'
import type { RunFunctionRequest, RunFunctionResponse } from './function.ts'

/** `v1` is Crossplane 1.20 and `v2` is Crossplane 2.3. */
export type Version = 'v1' | 'v2'

/**
 * Runs a function outside the engine, by its Function's name. Undefined leaves the function to the engine. A thrown
 * `GoError` stands for a failed RPC. `entry` is the step as `spec.pipeline` has it.
 */
export type FunctionRunner = (
  name: string,
  request: RunFunctionRequest,
  call: { readonly workspace: Workspace; readonly entry: Value; readonly isBuiltIn: boolean },
) => Promise<RunFunctionResponse | undefined>

/** What Crossplane's controllers work with, during one round. */
export interface Control {
  readonly store: Store
  /** Those in force: the pasted ones, as events have changed them. */
  readonly compositions: readonly Document[]
  readonly xrds: readonly Document[]
  readonly workspace: Workspace
  readonly crossplane: Version
  readonly seed: string
  /** When the run began, in milliseconds since 1970. */
  readonly startTime: number
  /** Counts from 1 across all phases. */
  readonly round: number
  /** The time of this round, as RFC 3339. */
  readonly now: string
  /** Set by `render`, which reconciles with one Composition and no finalizer, revision or connection Secret. */
  readonly render?: { readonly composition: Document; readonly context: ValueMap } | undefined
  /** Asked first for every function whose output is not supplied. */
  readonly runner?: FunctionRunner | undefined
}

/** The field manager of Crossplane's updates and merge patches. */
export const MANAGER = 'crossplane'
