import { uidOf } from '../../compose/metadata.ts'
import { mapAt, valueAt, type Path } from '../../go/path.ts'
import { jsonEqual, withKey, type ValueMap } from '../../go/value.ts'
import { hasManager, readManagedFields, type Owned } from '../../kube/apply/owners.ts'
import { finalizersOf, isDeleting, namespaceOf, refOf, withFinalizer, type KubeObject } from '../../kube/object.ts'
import { applyDefaults } from '../../kube/schema/defaults.ts'
import { prune } from '../../kube/schema/prune.ts'
import { ApiError, type Request, type Store } from '../../kube/store.ts'
import { RunLimit } from '../../trace/allowance.ts'
import { groupOf, inCluster, objectKey, type ObjectRef, type TypeRef } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import type { SourceRange } from '../../trace/source.ts'
import { Admission } from './admission.ts'
import { generationOf, uidFrom, withMetadataFields } from './bookkeeping.ts'
import type { Kind } from './kind.ts'
import { admit, ownerOf, type Proposal, type Verb } from './proposal.ts'
import { Records, type Entry } from './records.ts'

const MAX_OBJECTS = 10_000
export const FOREGROUND = 'foregroundDeletion'

export interface ServerRequest extends Request {
  /** The user's text that gave a field its value. */
  readonly origin?: ((path: Path) => SourceRange | undefined) | undefined
  /** Stores what admission would refuse. */
  readonly lenient?: boolean | undefined
}

export interface ServerContext {
  readonly seed: string
  /** Stores any XR or claim that admission would refuse for something outside its status. */
  readonly lenient: boolean
  readonly kindOf: (type: TypeRef) => Kind
  /** As RFC 3339. */
  readonly now: () => string
}

/**
 * A Kubernetes API server. It ignores `resourceVersion`, as no two requests overlap. A write that changes nothing
 * gives back the stored object itself.
 */
export class ApiServer implements Store {
  readonly records = new Records()
  private readonly context: ServerContext
  private version = 0

  constructor(context: ServerContext) {
    this.context = context
  }

  objects(): KubeObject[] {
    return Array.from(this.records.all(), ({ object }) => object)
  }

  get(ref: ObjectRef): KubeObject | undefined {
    const object = this.records.get(this.locate(ref))?.object
    return object && this.served(object, ref)
  }

  list(type: TypeRef, namespace?: string): readonly KubeObject[] {
    const everywhere = !namespace || this.context.kindOf(type).namespaced === false
    const objects = Array.from(this.records.ofType(type), ({ object }) => this.served(object, type))
    return everywhere ? objects : objects.filter((object) => namespaceOf(object) === namespace)
  }

  isNamespaced(type: TypeRef): boolean | undefined {
    const { served, namespaced } = this.context.kindOf(type)
    if (!served) throw new ApiError('BadRequest', `no matches for kind "${type.kind}" in version "${type.apiVersion}"`)
    return namespaced
  }

  create(object: KubeObject, request: ServerRequest): Promise<KubeObject> {
    return this.write('create', refOf(object), object, request)
  }

  update(object: KubeObject, request: ServerRequest): Promise<KubeObject> {
    return this.write('update', refOf(object), object, request)
  }

  apply(object: KubeObject, request: ServerRequest): Promise<KubeObject> {
    return this.write('apply', refOf(object), object, request)
  }

  patch(ref: ObjectRef, patch: ValueMap, request: ServerRequest): Promise<KubeObject> {
    return this.write('patch', ref, patch, request)
  }

  /** Merges into an object's status. If it `stays`, no later write of a controller undoes it. */
  async setStatus(ref: ObjectRef, merge: ValueMap, stays: boolean, request: ServerRequest): Promise<void> {
    const pinned = this.records.get(ref)?.pinned ?? []
    const earlier = pinned.splice(0)
    try {
      await this.patch(ref, { status: merge }, { ...request, subresource: 'status' })
      if (stays) earlier.push(merge)
    } finally {
      pinned.push(...earlier)
    }
  }

  async delete(ref: ObjectRef, request: Request, propagation = 'Background'): Promise<void> {
    const at = this.locate(ref)
    const entry = this.records.get(at)
    if (entry === undefined) throw notFound(at)
    if (isDeleting(entry.object)) return
    const object = withFinalizer(entry.object, FOREGROUND, propagation === 'Foreground')
    const generation = valueAt(object, ['metadata', 'generation'])
    const deleting = withMetadataFields(object, {
      deletionTimestamp: this.context.now(),
      deletionGracePeriodSeconds: 0n,
      generation: typeof generation === 'bigint' ? generation + 1n : undefined,
    })
    this.commit(at, entry, { object: deleting, owners: entry.owners }, begin('delete', at, request), undefined)
  }

  /** Leaves an object's fields with no owners, unless a manager whose name starts so has some. */
  releaseFields(ref: ObjectRef, managerPrefix: string): void {
    const entry = this.records.get(this.locate(ref))
    if (entry === undefined || hasManager(entry.owners, managerPrefix)) return
    entry.owners = new Map()
    entry.applied.clear()
  }

  /** Puts in place an object that a real cluster printed, with its status and owners. Nothing is checked. */
  restore(pasted: KubeObject, step: Recorder, origin: ServerRequest['origin']): void {
    const at = this.locate(refOf(pasted))
    const entry = this.entryFor('apply', at, undefined, step)
    const kind = this.context.kindOf(at)
    const { object, owners } = readManagedFields(pasted)
    const admission = new Admission(kind, step, () => true)
    const filled = { ...this.birth(at), ...(kind.hasGeneration && { generation: 1n }), ...mapAt(object, 'metadata') }
    const whole = admission.normalize(
      withMetadataFields(object, { ...filled, namespace: at.namespace }),
      undefined,
      true,
    )
    const stored = { object: withKey(whole, 'apiVersion', kind.storedAs ?? at.apiVersion), owners }
    admission.record(step)
    this.commit(at, entry, stored, step, (path) => admission.origin(path) ?? origin?.(path))
  }

  /** Stored objects are read through the schema in force, so a changed definition prunes and defaults them. */
  reread(step: Recorder): void {
    for (const entry of this.records.all()) {
      const at = refOf(entry.object)
      const { schema, definedBy, storedAs = at.apiVersion } = this.context.kindOf(at)
      entry.applied.clear()
      if (schema === undefined || definedBy === undefined) continue
      const object = withKey(
        applyDefaults(prune(entry.object, schema, true).value, schema).value,
        'apiVersion',
        storedAs,
      )
      if (object !== entry.object) this.commit(at, entry, { object, owners: entry.owners }, step, undefined)
    }
  }

  private served(object: KubeObject, type: TypeRef): KubeObject {
    return this.context.kindOf(type).storedAs === undefined ? object : withKey(object, 'apiVersion', type.apiVersion)
  }

  /** Where a client sends a request. It drops the namespace of a cluster-scoped kind. */
  private locate(ref: ObjectRef, verb?: Verb): ObjectRef {
    const namespaced = this.isNamespaced(ref)
    if (namespaced === true && !ref.namespace) {
      const when = verb === 'create' ? 'during creation' : 'when a resource name is provided'
      throw new ApiError('BadRequest', `an empty namespace may not be set ${when}`)
    }
    return namespaced === false && ref.namespace !== undefined ? { ...ref, namespace: undefined } : ref
  }

  private birth(ref: ObjectRef): ValueMap {
    const uid = uidFrom(`${this.context.seed} ${objectKey(ref)} ${this.records.livesOf(ref)}`)
    return { uid, creationTimestamp: this.context.now() }
  }

  private async write(verb: Verb, ref: ObjectRef, body: ValueMap, request: ServerRequest): Promise<KubeObject> {
    const kind = this.context.kindOf(ref)
    const isWaived = this.context.lenient && kind.definedBy === 'XRD'
    const admission = new Admission(
      kind,
      request.step,
      ({ path }) => request.lenient === true || (isWaived && path[0] !== 'status'),
    )
    const subresource = kind.hasStatus ? request.subresource : undefined
    let at = ref
    try {
      at = this.locate(ref, verb)
      const { object } = await this.carryOut(
        { verb, at, kind, body, manager: request.manager, subresource },
        admission,
        request,
      )
      return this.served(object, at)
    } catch (error) {
      if (error instanceof ApiError) begin(verb, at, request, admission).end('failed', error.message)
      throw error
    }
  }

  private async carryOut(proposal: Proposal, admission: Admission, request: ServerRequest): Promise<Entry> {
    const { verb, at, kind, body, subresource } = proposal
    let entry = this.entryFor(verb, at, subresource, request.step)
    if (entry !== undefined && verb === 'apply' && jsonEqual(entry.applied.get(ownerOf(proposal))?.object, body))
      return entry
    const { object, owners, dropped } = await admit(proposal, entry, admission)
    if (object === entry?.object) {
      entry.owners = owners
      if (admission.noteworthy) begin(verb, at, request, admission).end('skipped', 'Nothing changed.')
    } else {
      const stamps = {
        ...(entry === undefined && this.birth(at)),
        generation: generationOf(object, entry?.object, kind),
      }
      const origin: ServerRequest['origin'] = (path) => admission.origin(path) ?? request.origin?.(path)
      entry = this.commit(
        at,
        entry,
        { object: withMetadataFields(object, stamps), owners },
        begin(verb, at, request, admission),
        origin,
      )
      for (const [owner, last] of entry.applied) if (last.subresource === subresource) entry.applied.delete(owner)
    }
    if (verb === 'apply' && !dropped) entry.applied.set(ownerOf(proposal), { object: body, subresource })
    return entry
  }

  /** The object that a request is about. Undefined when the request creates it. */
  private entryFor(verb: Verb, at: ObjectRef, subresource: string | undefined, step: Recorder): Entry | undefined {
    if (verb !== 'create' && at.name === '') throw new ApiError('BadRequest', 'resource name may not be empty')
    const entry = this.records.get(at)
    if (entry !== undefined) {
      if (verb === 'create') throw new ApiError('AlreadyExists', `${resourceName(at)} already exists`)
      return entry
    }
    if (verb === 'update' || verb === 'patch' || subresource !== undefined) throw notFound(at)
    if (this.records.size < MAX_OBJECTS) return undefined
    throw new RunLimit(`the cluster holds more than ${MAX_OBJECTS} objects, the limit`, step.step)
  }

  /** Stores an object, or removes it once it is being deleted and has no finalizer left. */
  private commit(
    at: ObjectRef,
    old: Entry | undefined,
    next: Owned,
    step: Recorder,
    origin: ServerRequest['origin'],
  ): Entry {
    const object = withMetadataFields(next.object, { resourceVersion: String(++this.version) })
    const done = isDeleting(object) && finalizersOf(object).length === 0
    step.write(inCluster(at), old?.object, done ? undefined : object, { origin })
    const entry = Object.assign(old ?? this.records.add(at, object, next.owners), { object, owners: next.owners })
    this.records.gone.delete(uidOf(object))
    if (done) this.records.remove(at, entry)
    return entry
  }
}

function begin(
  verb: Verb,
  at: ObjectRef,
  { step, manager, subresource }: Request,
  admission?: Admission,
): Recorder<'request'> {
  const title = `${verb} ${at.kind} ${at.name}${subresource === undefined ? '' : ` ${subresource}`}`
  const request = step.begin('request', title, { verb, manager, subresource }, { subject: inCluster(at) })
  admission?.record(request)
  return request
}

function resourceName({ apiVersion, kind, name }: ObjectRef): string {
  return `${[kind, groupOf(apiVersion)].filter(Boolean).join('.')} "${name}"`
}

function notFound(ref: ObjectRef): ApiError {
  return new ApiError('NotFound', `${resourceName(ref)} not found`)
}
