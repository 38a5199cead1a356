import type { ValueMap } from '../go/value.ts'
import type { KubeObject } from '../kube/object.ts'
import type { ObjectRef } from '../trace/place.ts'
import type { Recorder } from '../trace/recorder.ts'
import type { SourceNode } from '../trace/source.ts'
import type { Workspace } from '../workspace/workspace.ts'

// Crossplane's function protocol. Objects cross it as protobuf Structs, so in a request every number is a float64.

/** Secret values by key, in base64. */
export type SecretData = Readonly<Record<string, string>>

export interface Resource {
  readonly resource: KubeObject
  readonly connectionDetails?: SecretData | undefined
  /** Undefined is READY_UNSPECIFIED. */
  readonly ready?: boolean | undefined
}

export interface State {
  readonly composite?: Resource | undefined
  /** By composition resource name. */
  readonly resources: ReadonlyMap<string, Resource>
}

export interface ResourceSelector {
  readonly apiVersion: string
  readonly kind: string
  readonly namespace?: string | undefined
  readonly matchName?: string | undefined
  readonly matchLabels?: Readonly<Record<string, string>> | undefined
}

export interface RunFunctionRequest {
  readonly observed: State
  readonly desired: State
  readonly input?: ValueMap | undefined
  readonly context?: ValueMap | undefined
  /** The answers to `requirements.extraResources`, by key. A key with no match has an empty list. */
  readonly extraResources: ReadonlyMap<string, readonly KubeObject[]>
  /** The answers to `requirements.resources`, and to the step's own `requirements`. */
  readonly requiredResources: ReadonlyMap<string, readonly KubeObject[]>
  readonly credentials: ReadonlyMap<string, SecretData>
}

/** Undefined is TARGET_UNSPECIFIED. */
export type Target = 'Composite' | 'CompositeAndClaim' | undefined

export interface FunctionResult {
  readonly severity: 'Fatal' | 'Warning' | 'Normal'
  readonly message: string
  readonly reason?: string | undefined
  readonly target?: Target
}

export interface FunctionCondition {
  readonly type: string
  readonly status: 'True' | 'False' | 'Unknown'
  readonly reason: string
  readonly message?: string | undefined
  readonly target?: Target
}

export interface Requirements {
  readonly extraResources?: ReadonlyMap<string, ResourceSelector> | undefined
  readonly resources?: ReadonlyMap<string, ResourceSelector> | undefined
}

export interface RunFunctionResponse {
  readonly desired: State
  readonly context?: ValueMap | undefined
  readonly results?: readonly FunctionResult[] | undefined
  readonly conditions?: readonly FunctionCondition[] | undefined
  readonly requirements?: Requirements | undefined
}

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
