import type { RunFunctionRequest, RunFunctionResponse } from '../trace/kinds/protocol.ts'
import type { ObjectRef } from '../trace/place.ts'
import type { Recorder } from '../trace/recorder.ts'
import type { SourceNode } from '../trace/source.ts'
import type { Workspace } from '../workspace/workspace.ts'

export type * from '../trace/kinds/protocol.ts'

/** The types of condition that functions know to be Crossplane's own. */
export const RESERVED_CONDITIONS = ['Ready', 'Synced', 'Healthy']

/** What a call has besides its request. */
export interface Call {
  /** The `function` step. The function records its own steps under it. */
  readonly step: Recorder
  readonly xr: ObjectRef
  /** Where the step's `input` was written. */
  readonly source: SourceNode
  readonly workspace: Workspace
  /** Fixes random values. It differs by XR and pipeline step, and is the same in every round. */
  readonly seed: string
  /** When the run began, in milliseconds since 1970. It is the same in every round. */
  readonly startTime: number
}

/** Bad input gives a Fatal result. A thrown `GoError` stands for a failed RPC, as when the real function crashes. */
export type CompositionFunction = (request: RunFunctionRequest, call: Call) => Promise<RunFunctionResponse>

/** The response that changes nothing. */
export function passThrough(request: RunFunctionRequest): RunFunctionResponse {
  return { desired: request.desired, context: request.context }
}

/** Adds a Fatal result, which ends the pipeline. */
export function withFatal(response: RunFunctionResponse, message: string): RunFunctionResponse {
  return { ...response, results: [...(response.results ?? []), { severity: 'Fatal', message, target: 'Composite' }] }
}
