import type { KindFacts } from '../../catalog/kind.ts'
import type { Switches } from '../../catalog/presets/preset.ts'
import { valueAt } from '../../go/path.ts'
import type { ValueMap } from '../../go/value.ts'
import { withCondition, type Condition } from '../../kube/conditions.ts'
import { refOf, type KubeObject } from '../../kube/object.ts'
import type { Request } from '../../kube/store.ts'
import type { CloudAction } from '../../trace/kinds/provider.ts'
import { inCluster, type ObjectRef, type Place } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import type { Cloud } from '../cloud/cloud.ts'
import type { CloudType } from '../cloud/model.ts'
import type { ProviderWorld } from '../provider-port.ts'
import type { Client } from './client.ts'
import { policyOf, type Policy } from './policies.ts'

/** All that is fixed about a kind for one run. */
export interface ManagedKind {
  readonly facts: KindFacts
  readonly type: CloudType
  readonly switches: Switches
  readonly client: Client
}

/** What a provider's process knows of one resource. A restart loses it. */
export interface Memory {
  config?: ValueMap | undefined
  /** Undefined until it has been rebuilt from the resource, and again once the cloud object is found absent. */
  state?: ValueMap | undefined
  /** Whether the Terraform CLI has marked the object for replacement, as its creation failed halfway. */
  tainted?: boolean
  /** The error of the last asynchronous operation. */
  error?: string | undefined
  /** The last result of each computation that most passes repeat, with its inputs. */
  readonly results: Map<string, { readonly inputs: readonly unknown[]; readonly result: unknown }>
}

/** A cloud write that a pass has asked for. It ends with the round. */
export interface Operation {
  readonly pass: Pass
  readonly action: CloudAction
  /** Makes the write, and gives its error. */
  readonly run: (step: Recorder) => string | undefined
}

/** What every pass of a run shares. */
export interface Providers extends ProviderWorld {
  readonly cloud: Cloud
  readonly operations: Operation[]
  /** The UIDs of the resources that have been looked for in the cloud. */
  readonly seen: Set<string>
}

export function byProvider(step: Recorder): Request {
  return { manager: 'provider', step }
}

/** One reconcile of one managed resource. */
export class Pass {
  /** The controller's copy. It is ahead of the stored one until it is saved. */
  object: KubeObject
  readonly ref: ObjectRef
  readonly policy: Policy
  readonly world: Providers
  readonly kind: ManagedKind
  readonly memory: Memory
  readonly step: Recorder<'reconcile'>

  constructor(world: Providers, kind: ManagedKind, memory: Memory, object: KubeObject, step: Recorder<'reconcile'>) {
    this.world = world
    this.kind = kind
    this.memory = memory
    this.object = object
    this.step = step
    this.ref = refOf(object)
    this.policy = policyOf(object, kind.facts.namespaced)
  }

  get place(): Place {
    return inCluster(this.ref)
  }

  placeIn(store: 'config' | 'state'): Place {
    return { store, ref: this.ref }
  }

  /** The result of `compute`, or of its last run under this name if the inputs are the same objects. */
  reuse<Result>(name: string, inputs: readonly unknown[], compute: () => Result): Result {
    const last = this.memory.results.get(name)
    if (last?.inputs.every((input, index) => input === inputs[index])) return last.result as Result
    const result = compute()
    this.memory.results.set(name, { inputs, result })
    return result
  }

  /** Keeps a Terraform document in memory, and writes it to the trace if it is another. */
  remember(store: 'config' | 'state', document: ValueMap | undefined, step: Recorder): void {
    if (document !== this.memory[store]) step.write(this.placeIn(store), this.memory[store], document)
    this.memory[store] = document
  }

  /** Saves spec and metadata. The reply replaces the controller's copy, so any status set since the last is lost. */
  async save(object: KubeObject, step: Recorder): Promise<void> {
    this.object = await this.world.store.update(object, byProvider(step))
  }

  async saveStatus(step: Recorder = this.step): Promise<void> {
    const stored = this.world.store.get(this.ref)
    if (stored === undefined || stored.status === this.object.status) return
    this.object = await this.world.store.update(this.object, { ...byProvider(step), subresource: 'status' })
  }

  /** Sets a condition as Upjet does. */
  set(condition: Condition): void {
    this.object = withCondition(this.object, condition, this.world.now())
  }

  /** Sets a condition as Crossplane's reconciler does, with the generation that it saw. */
  mark(condition: Condition): void {
    const generation = valueAt(this.object, ['metadata', 'generation'])
    this.set({ ...condition, observedGeneration: typeof generation === 'bigint' ? generation : undefined })
  }

  event(type: 'Normal' | 'Warning', reason: string, message: string): void {
    this.step.begin('managed-event', `${reason}: ${message}`, { type, reason, message })
  }
}
