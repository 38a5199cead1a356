import type { ValueMap } from '../../go/value.ts'

// Crossplane's function protocol. Objects cross it as protobuf Structs, so in a request every number is a float64.

/** Secret values by key, in base64. */
export type SecretData = Readonly<Record<string, string>>

export interface Resource {
  readonly resource: ValueMap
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
  readonly extraResources: ReadonlyMap<string, readonly ValueMap[]>
  /** The answers to `requirements.resources`, and to the step's own `requirements`. */
  readonly requiredResources: ReadonlyMap<string, readonly ValueMap[]>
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
