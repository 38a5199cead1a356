import { uidOf } from '../../compose/metadata.ts'
import { compareStrings } from '../../go/bytes.ts'
import type { ValueMap } from '../../go/value.ts'
import { refOf, typeOf, type KubeObject } from '../../kube/object.ts'
import { inCluster, objectKey, type ObjectRef, type TypeRef } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import type { SourceNode } from '../../trace/source.ts'
import { Cloud, type Held } from '../cloud/cloud.ts'
import type { CloudObject, Provider, ProviderState, ProviderWorld } from '../provider-port.ts'
import { managedKind } from './kinds.ts'
import { finishOperation } from './operations.ts'
import { Pass, type ManagedKind, type Memory, type Providers } from './pass.ts'
import { ManagedReconcile } from './reconcile.ts'
import { heldBy } from './resource.ts'

interface Tracked {
  readonly ref: ObjectRef
  readonly uid: string
  readonly memory: Memory
}

/** Upjet's AWS, GCP and Azure providers, and any other whose CRDs were pasted. */
export async function createProvider(given: ProviderWorld): Promise<Provider> {
  const world: Providers = { ...given, cloud: new Cloud(given.seed), operations: [], seen: new Set() }
  const { presets, cloud } = world.scenario
  if (presets.length + cloud.length > 0) await (await import('./outside.ts')).setUpScenario(world)
  return new UpjetProviders(world)
}

class UpjetProviders implements Provider {
  private readonly world: Providers
  private readonly kinds = new Map<string, ManagedKind>()
  private readonly tracked = new Map<string, Tracked>()
  private cloudWrites = 0

  constructor(world: Providers) {
    this.world = world
  }

  async takes(object: KubeObject): Promise<boolean> {
    const type = typeOf(object)
    const found = await this.world.catalog.lookup(type.apiVersion, type.kind)
    if (!('facts' in found)) return false
    const alias = 'aliasOf' in found && found.aliasOf !== undefined ? type.apiVersion : undefined
    this.kinds.set(versionedKey(type), await managedKind(found.facts, this.world.scenario, alias))
    return true
  }

  async round(resources: readonly ObjectRef[], round: Recorder): Promise<void> {
    for (const ref of resources) await this.reconcile(ref, round)
    for (const operation of this.world.operations.splice(0)) {
      if (await finishOperation(operation, round)) this.cloudWrites++
    }
  }

  async cloudPatch(resource: KubeObject, merge: ValueMap, event: Recorder, source: SourceNode): Promise<boolean> {
    const held = this.heldFor(resource)
    if (held !== undefined) (await import('./outside.ts')).patchCloud(this.world, held, merge, source, event)
    return held !== undefined
  }

  cloudDelete(resource: KubeObject, event: Recorder): Promise<boolean> {
    const held = this.heldFor(resource)
    if (held !== undefined) this.world.cloud.remove(held, event)
    return Promise.resolve(held !== undefined)
  }

  restart(event: Recorder): void {
    for (const tracked of this.tracked.values()) this.forget(tracked, event)
  }

  cloud(): CloudObject[] {
    return this.world.cloud.all().map(({ type, id, attributes }) => ({ type: type.schema.type, id, attributes }))
  }

  state(): ProviderState {
    const { cloud } = this.world
    const objects = cloud.all().map(({ place, attributes }) => [objectKey(place.ref), attributes] as const)
    const memories = [...this.tracked].map(
      ([key, { memory }]) => [key, [memory.state ?? null, memory.error ?? null]] as const,
    )
    const memory = [objects, memories].map((entries) =>
      entries.toSorted(([a], [b]) => compareStrings(a, b)).map(([, value]) => value),
    )
    return { memory, issued: cloud.issued, cloudWrites: this.cloudWrites }
  }

  private async reconcile(ref: ObjectRef, round: Recorder): Promise<void> {
    const object = this.world.store.get(ref)
    const kind = object && this.kinds.get(versionedKey(typeOf(object)))
    if (object === undefined || kind === undefined) return
    const options = { subject: inCluster(ref), fidelity: kind.facts.generic ? 'generic' : 'modelled' } as const
    const step = round.begin('reconcile', `${ref.kind} ${ref.name}`, { controller: 'managed' }, options)
    const tracked = this.track(object, step)
    const summary = await new ManagedReconcile(new Pass(this.world, kind, tracked.memory, object, step)).run()
    step.detail = { ...step.detail, summary }
    if (this.world.store.get(ref) === undefined) this.forget(tracked, step)
  }

  /** What is known of a resource. One that took the name of a deleted one starts afresh. */
  private track(object: KubeObject, step: Recorder): Tracked {
    const ref = refOf(object)
    const known = this.tracked.get(objectKey(ref))
    if (known?.uid === uidOf(object)) return known
    if (known !== undefined) this.forget(known, step)
    const tracked = { ref, uid: uidOf(object), memory: { results: new Map() } }
    this.tracked.set(objectKey(ref), tracked)
    return tracked
  }

  private forget({ ref, memory }: Tracked, step: Recorder): void {
    for (const store of ['config', 'state'] as const) {
      if (memory[store] !== undefined) step.write({ store, ref }, memory[store], undefined)
    }
    this.tracked.delete(objectKey(ref))
  }

  /** The object that the provider's state points at or, after a restart, the last that was filed under the resource. */
  private heldFor(resource: KubeObject): Held | undefined {
    const { world } = this
    const key = objectKey(refOf(resource))
    const [kind, memory] = [this.kinds.get(versionedKey(typeOf(resource))), this.tracked.get(key)?.memory]
    if (kind !== undefined && memory?.state !== undefined) return heldBy({ world, kind, memory })
    return world.cloud.all().findLast(({ place }) => objectKey(place.ref) === key)
  }
}

function versionedKey({ apiVersion, kind }: TypeRef): string {
  return `${apiVersion} ${kind}`
}
