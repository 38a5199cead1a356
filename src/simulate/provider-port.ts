import type { Catalog } from '../catalog/catalog.ts'
import type { Value, ValueMap } from '../go/value.ts'
import type { KubeObject } from '../kube/object.ts'
import type { Store } from '../kube/store.ts'
import type { ObjectRef } from '../trace/place.ts'
import type { Recorder } from '../trace/recorder.ts'
import type { SourceNode } from '../trace/source.ts'
import type { Workspace } from '../workspace/workspace.ts'
import type { Scenario } from './scenario/scenario.ts'

/** What the rounds give the Upjet providers, once per run. */
export interface ProviderWorld {
  /**
   * The API server. A managed resource has a status subresource, with or without a pasted CRD. `update` ignores
   * `resourceVersion`, and a write that changes nothing gives back the stored object itself.
   */
  readonly store: Store
  readonly scenario: Scenario
  readonly workspace: Workspace
  readonly seed: string
  readonly catalog: Catalog
  /** The simulated clock, as RFC 3339. It stands still within a round. */
  readonly now: () => string
  /** The first phase's step, under which to record the Scenario's `cloud` and report unknown presets. */
  readonly step: Recorder
}

export interface CloudObject {
  readonly type: string
  readonly id: string
  readonly attributes: ValueMap
}

/** What the recurrence test needs of the providers, at the end of a round. */
export interface ProviderState {
  /**
   * All that they remember outside the cluster and that can change a later round: the cloud, Terraform states,
   * pending errors. It holds no counters. Parts that are the same object as last round's are not read again.
   */
  readonly memory: Value
  /**
   * Each ID or generated name issued so far, with a label that a re-issue for the same purpose shares (such as the
   * managed resource's key). Wherever one appears in a string, in `memory` or in the cluster, the label is compared.
   */
  readonly issued: ReadonlyMap<string, string>
  /** How many cloud writes have succeeded since the run began. */
  readonly cloudWrites: number
}

/** The Upjet providers and their cloud, as the rounds drive them. */
export interface Provider {
  /** Whether they reconcile this object. It is asked once per API version and kind, and may load a pack. */
  takes(object: KubeObject): Promise<boolean>
  /**
   * One round over the managed resources that it takes, in the order pasted or composed and by the Scenario's
   * `schedule`; then async operations finish. It begins a `reconcile` step under `round` for each pass, with the
   * controller `managed` and the object in the cluster as its subject, and ends it as `failed` on an error.
   */
  round(resources: readonly ObjectRef[], round: Recorder): Promise<void>
  /** False when the resource has no cloud object. `source` is that of `merge`. */
  cloudPatch(resource: KubeObject, merge: ValueMap, event: Recorder, source: SourceNode): Promise<boolean>
  /** False when the resource has no cloud object. */
  cloudDelete(resource: KubeObject, event: Recorder): Promise<boolean>
  restart(event: Recorder): void
  cloud(): readonly CloudObject[]
  state(): ProviderState
}
