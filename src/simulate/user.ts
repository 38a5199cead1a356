import { withGeneratedName } from '../compose/names.ts'
import { mapAt, valueAt, withValueAt } from '../go/path.ts'
import { annotation, nameOf, namespaceOf, refOf, RESOURCE_NAME, typeOf, type KubeObject } from '../kube/object.ts'
import { ApiError } from '../kube/store.ts'
import { inCluster, type ObjectRef } from '../trace/place.ts'
import type { Recorder } from '../trace/recorder.ts'
import { pastedAt } from '../trace/source.ts'
import type { Document } from '../workspace/workspace.ts'
import type { Cluster } from './cluster.ts'
import type { ServerRequest } from './server/api-server.ts'

/** A write of the user's that the API server refused. */
export interface Rejection {
  readonly kind: string
  readonly name: string
  readonly message: string
}

/** The fields that only an API server writes. */
const PRINTED_ONLY = ['uid', 'resourceVersion', 'managedFields', 'creationTimestamp']

/** Whether a pasted object is a record of what a cluster holds, and not a manifest to apply. */
export function isLive({ role, value }: Document): boolean {
  if (role === 'observed' || (role !== 'xr' && mapAt(value, 'status') !== undefined)) return true
  return PRINTED_ONLY.some((field) => (valueAt(value, ['metadata', field]) ?? null) !== null)
}

/** An observed resource that was written for `crossplane render` may have no name but its Composition's. */
function named(object: KubeObject): KubeObject {
  const resource = annotation(object, RESOURCE_NAME)
  if (nameOf(object) !== '' || !resource) return object
  return withValueAt(object, ['metadata', 'name'], resource.toLowerCase().replaceAll(/[^a-z0-9]+/g, '-'))
}

/** The person at kubectl, during one phase. */
export class User {
  readonly rejected: Rejection[] = []
  private readonly cluster: Cluster

  constructor(cluster: Cluster) {
    this.cluster = cluster
  }

  /** The object as kubectl sends it: in `default` when it needs a namespace, and with a name. */
  addressed(object: KubeObject): KubeObject {
    const { kind, controller } = this.cluster.factsOf(typeOf(object))
    const lacksNamespace = (kind.namespaced ?? controller === 'claim') && namespaceOf(object) === undefined
    const placed = lacksNamespace ? withValueAt(object, ['metadata', 'namespace'], 'default') : object
    return withGeneratedName(placed, '', this.cluster.control())
  }

  /** Applies a manifest server-side, or puts a live object in place. */
  async submit(document: Document, phase: Recorder, live = isLive(document)): Promise<void> {
    const { server } = this.cluster
    const { source } = document
    const object = this.addressed(live ? named(document.value) : document.value)
    const ref = refOf(object)
    if (live && document.role === 'observed') this.cluster.strays.push(ref)
    const title = `${live ? 'Start from' : 'Apply'} ${ref.kind} ${ref.name}`
    const step = phase.begin(
      'event',
      title,
      { type: live ? 'restore' : 'apply', node: source },
      { source: source.range, subject: inCluster(ref) },
    )
    await this.attempt(ref, step, 'kubectl', pastedAt(source), async (request) => {
      if (live) server.restore(object, step, request.origin)
      else await server.apply(object, request)
    })
  }

  /** Makes a request, and says whether it was accepted. */
  async attempt(
    ref: ObjectRef,
    step: Recorder,
    manager: string,
    origin: ServerRequest['origin'],
    send: (request: ServerRequest) => Promise<unknown>,
  ): Promise<boolean> {
    try {
      await send({ manager, step, origin, lenient: this.cluster.scenario.admission === 'lenient' })
      return true
    } catch (error) {
      if (!(error instanceof ApiError)) throw error
      step.end('failed', error.message)
      this.rejected.push({ kind: ref.kind, name: ref.name, message: error.message })
      return false
    }
  }
}
