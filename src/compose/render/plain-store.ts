import { withKey, type ValueMap } from '../../go/value.ts'
import { mergePatch } from '../../kube/merge-patch.ts'
import { namespaceOf, refOf, typeOf, type KubeObject } from '../../kube/object.ts'
import { ApiError, type Request, type Store } from '../../kube/store.ts'
import type { ClusterSteps } from '../../trace/kinds/cluster.ts'
import { inCluster, objectKey, type ObjectRef, type TypeRef } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import type { Write } from '../../trace/step.ts'

type Verb = ClusterSteps['request']['verb']

/** `render`'s stand-in for an API server. It checks and defaults nothing, and an apply replaces the whole object. */
export class PlainStore implements Store {
  private readonly objects = new Map<string, KubeObject>()
  private readonly updated = new Map<string, KubeObject>()
  private readonly versioned: boolean

  /** In a `versioned` store, as in that of `crossplane render`, each version of a kind is a kind of its own. */
  constructor(versioned: boolean) {
    this.versioned = versioned
  }

  /** Puts an object in place, as a write of `step`. */
  load(object: KubeObject, step: Recorder, origin?: Write['origin']): void {
    const ref = refOf(object)
    step.write(inCluster(ref), this.get(ref), object, { origin })
    this.objects.set(this.keyOf(ref), object)
  }

  /** An object as its last update left it, which is how `crossplane render` prints the XR. */
  lastUpdated(ref: ObjectRef): KubeObject | undefined {
    return this.updated.get(this.keyOf(ref))
  }

  get(ref: ObjectRef): KubeObject | undefined {
    return this.objects.get(this.keyOf(ref))
  }

  list({ apiVersion, kind }: TypeRef, namespace?: string): readonly KubeObject[] {
    return [...this.objects.values()].filter((object) => {
      const type = typeOf(object)
      const inScope = namespace === undefined || namespaceOf(object) === namespace
      return type.apiVersion === apiVersion && type.kind === kind && inScope
    })
  }

  isNamespaced(): undefined {
    return undefined
  }

  async create(object: KubeObject, request: Request): Promise<KubeObject> {
    return this.save('create', withKey(object, 'status', undefined), request)
  }

  async update(object: KubeObject, request: Request): Promise<KubeObject> {
    const saved = this.save('update', object, request)
    this.updated.set(this.keyOf(refOf(saved)), saved)
    return saved
  }

  async apply(object: KubeObject, request: Request): Promise<KubeObject> {
    return this.save('apply', object, request)
  }

  async patch(ref: ObjectRef, patch: ValueMap, request: Request): Promise<KubeObject> {
    const current = this.get(ref)
    if (current === undefined) throw new ApiError('NotFound', `${ref.kind} "${ref.name}" not found`)
    return this.save('patch', mergePatch(current, withKey(patch, 'status', undefined)), request)
  }

  async delete(ref: ObjectRef, request: Request): Promise<void> {
    this.record('delete', ref, undefined, request)
    this.objects.delete(this.keyOf(ref))
  }

  private keyOf(ref: ObjectRef): string {
    return this.versioned ? `${ref.apiVersion} ${objectKey(ref)}` : objectKey(ref)
  }

  private save(verb: Verb, object: KubeObject, request: Request): KubeObject {
    const ref = refOf(object)
    const current = request.subresource === 'status' ? this.get(ref) : undefined
    const saved = current === undefined ? object : withKey(current, 'status', object.status ?? current.status)
    this.record(verb, ref, saved, request)
    this.objects.set(this.keyOf(ref), saved)
    return saved
  }

  private record(verb: Verb, ref: ObjectRef, after: KubeObject | undefined, { step, manager }: Request): void {
    const subject = inCluster(ref)
    step
      .begin('request', `${verb} ${ref.kind} ${ref.name}`, { verb, manager }, { subject })
      .write(subject, this.get(ref), after)
  }
}
