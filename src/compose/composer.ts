import type { ValueMap } from '../go/value.ts'
import type { Condition } from '../kube/conditions.ts'
import type { KubeObject } from '../kube/object.ts'
import type { ComposedResource, ComposeEvent } from '../trace/kinds/composite.ts'
import type { ObjectRef } from '../trace/place.ts'
import type { Recorder } from '../trace/recorder.ts'
import type { Document } from '../workspace/workspace.ts'
import type { Control } from './control.ts'
import type { SecretData } from './function.ts'

export type { ComposedResource, ComposeEvent }

interface TargetedCondition extends Condition {
  readonly toClaim: boolean
}

/** One reconcile of one XR. What a composer leaves in it counts even when the composer throws. */
export interface Pass {
  readonly control: Control
  /** The `reconcile` step. */
  readonly step: Recorder
  readonly ref: ObjectRef
  /** The XR as the reconciler holds it. A composer replaces it as it goes, and the reconciler then writes its status. */
  xr: KubeObject
  /** Whether Crossplane's own fields sit directly in `spec`, and not under `spec.crossplane`. */
  readonly legacy: boolean
  readonly events: ComposeEvent[]
  readonly conditions: TargetedCondition[]
  /** Set while `xr` is not an object that the store gave. The API server refuses a status update of such an object. */
  detached?: boolean
}

export interface Composed {
  readonly resources: readonly ComposedResource[]
  readonly connectionDetails: SecretData
  /** Overrides what the resources' readiness implies. */
  readonly ready?: boolean | undefined
  /** The pipeline steps that we could not run. While there is one, the XR is not Ready. */
  readonly notRun?: readonly string[] | undefined
  /** The pipeline's context after its last step. */
  readonly context?: ValueMap | undefined
}

/**
 * Composes an XR's resources through the store, and throws a `GoError` when the reconcile fails. Each resource is sent
 * under an `apply` step, whose `name` and `object` are a key and a value of `render`'s `composed`.
 */
export type Composer = (pass: Pass, composition: Document) => Promise<Composed>

export const COMPOSE_RESOURCES = 'ComposeResources'

export function warn(pass: Pass, message: string): void {
  pass.events.push({ severity: 'Warning', reason: COMPOSE_RESOURCES, message })
}
