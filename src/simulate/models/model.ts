import type { ValueMap } from '../../go/value.ts'
import type { Condition } from '../../kube/conditions.ts'
import type { KubeObject } from '../../kube/object.ts'
import type { Store } from '../../kube/store.ts'
import type { Recorder } from '../../trace/recorder.ts'

/** What a model sees besides its object. */
export interface Surroundings {
  readonly store: Store
  /** The `reconcile` step, on which to record what is read. */
  readonly step: Recorder
  /** In milliseconds since 1970. */
  readonly now: number
}

/** What a controller that we only model makes of an object. */
export interface Observation {
  /** Fields that Kubernetes fills in where the spec lacks them. */
  readonly defaults?: ValueMap
  /** Top-level fields of the status. Each replaces the one that is there. */
  readonly status?: ValueMap
  readonly conditions?: readonly Condition[]
  /** Values for a managed resource's connection Secret, as plain text. */
  readonly connectionDetails?: Readonly<Record<string, string>>
  /** The seconds until time alone changes the observation. */
  readonly changesIn?: number | undefined
}

/** Throws a `GoError` where the real controller's pass would fail. */
export type Model = (object: KubeObject, surroundings: Surroundings) => Observation
