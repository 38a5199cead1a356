import type { ValueMap } from '../../go/value.ts'
import type { Condition } from '../../kube/conditions.ts'
import type { KubeObject } from '../../kube/object.ts'
import type { Plan } from '../../terraform/plan/plan.ts'
import type { CloudAction } from '../../trace/kinds/provider.ts'
import type { Recorder } from '../../trace/recorder.ts'
import type { CloudType } from '../cloud/model.ts'
import type { Pass } from './pass.ts'

export interface Observation {
  /** Undefined when the cloud object does not exist. */
  readonly state: ValueMap | undefined
  readonly upToDate: boolean
  /** The resource with its late-initialized spec or new external name, when it has either. */
  readonly lateInitialized?: KubeObject | undefined
}

/** A client connected for one pass. */
export interface Connection {
  /** Sets status and conditions on the pass's copy of the resource. */
  observe(): Promise<Observation>
  /** Does an operation's work. It throws a `GoError` in the words that the operation ends with. */
  perform(step: Recorder<'cloud-write'>): void
}

/** One of the ways in which Upjet drives a Terraform provider. Its methods throw a `GoError` where Upjet's fail. */
export interface Client {
  /** Whether starting an operation returns the error of the one before. */
  readonly repeatsLastError: boolean
  /** The state that it keeps after an apply, where that is not just what the provider reads. */
  readonly recordsApplied?: (type: CloudType, read: ValueMap, plan: Plan) => ValueMap
  /** The state that it keeps of a creation that failed halfway, if it marks such an object for replacement. */
  readonly taints?: (type: CloudType, id: string, plan: Plan) => ValueMap
  connect(pass: Pass): Connection
  /** The conditions that an operation's end sets, beside `Synced`. */
  conditionsAfter(action: CloudAction, error: string | undefined): Condition[]
}
