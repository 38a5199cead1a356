import { COMPOSITE_LABEL, controllerReference, uidOf } from '../compose/metadata.ts'
import { MANAGER } from '../compose/control.ts'
import { isLegacy } from '../compose/definition.ts'
import { resourceRefsOf, withResourceRefs } from '../compose/machinery.ts'
import { cached } from '../go/cached.ts'
import { listAt, stringAt, withValueAt } from '../go/path.ts'
import { controllerOf, label, nameOf, namespaceOf, refOf, typeOf, type KubeObject } from '../kube/object.ts'
import { inCluster, objectKey, type ObjectRef } from '../trace/place.ts'
import type { Recorder } from '../trace/recorder.ts'
import type { Cluster } from './cluster.ts'

function identity({ kind, name }: ObjectRef): string {
  return `${kind} ${name}`
}

/** The XR that a pasted resource names as its owner or in its label, or else the first that nothing composes. */
function composerOf(resource: KubeObject, xrs: readonly KubeObject[]): KubeObject | undefined {
  const owner = controllerOf(resource)
  const others = xrs.filter(
    (xr) => uidOf(xr) !== uidOf(resource) && (namespaceOf(xr) ?? namespaceOf(resource)) === namespaceOf(resource),
  )
  const ofKind = others.filter((xr) => owner === undefined || typeOf(xr).kind === owner.kind)
  const name = stringAt(owner, 'name') ?? label(resource, COMPOSITE_LABEL)
  return ofKind.find((xr) => nameOf(xr) === name) ?? ofKind.find((xr) => controllerOf(xr) === undefined)
}

/**
 * Ties pasted composed resources to their XR, where the paste does not. An XR that was pasted as a manifest has no
 * `resourceRefs` and a new UID, and would otherwise compose each of them a second time.
 */
export async function adoptObserved(observed: readonly ObjectRef[], cluster: Cluster, round: Recorder): Promise<void> {
  const { server } = cluster
  const control = cluster.control()
  const objects = server.objects()
  const xrs = objects.filter((object) => cluster.factsOf(typeOf(object)).controller === 'composite')
  const layoutOf = (xr: KubeObject): { xr: KubeObject; legacy: boolean } => ({ xr, legacy: isLegacy(control, xr) })
  const listedBy = new Map(xrs.flatMap((xr) => resourceRefsOf(layoutOf(xr)).map((ref) => [identity(ref), xr] as const)))
  const pasted = new Set(observed.map(identity))
  const adopted = new Map<KubeObject, KubeObject[]>()
  for (const resource of objects.filter((object) => pasted.has(identity(refOf(object))))) {
    const lister = listedBy.get(identity(refOf(resource)))
    const xr = lister ?? composerOf(resource, xrs)
    if (xr === undefined || (lister !== undefined && uidOf(controllerOf(resource) ?? xr) === uidOf(xr))) continue
    cached(adopted, xr, () => []).push(resource)
  }
  for (const [xr, resources] of adopted) {
    const ref = refOf(xr)
    const options = { subject: inCluster(ref), fidelity: 'supplied' } as const
    const step = round.begin('reconcile', `Tie pasted resources to ${identity(ref)}`, { controller: 'other' }, options)
    const request = { manager: MANAGER, step, lenient: true }
    const owner = controllerReference(xr)
    const layout = layoutOf(server.get(ref) ?? xr)
    const refs = new Map(resourceRefsOf(layout).map((listed) => [objectKey(listed), listed]))
    for (const stale of resources) {
      const at = refOf(stale)
      const resource = server.get(at) ?? stale
      const others = listAt(resource, 'metadata', 'ownerReferences').filter((item) => item !== controllerOf(resource))
      await server.update(withValueAt(resource, ['metadata', 'ownerReferences'], [...others, owner]), request)
      const listed = { ...at, namespace: ref.namespace === undefined ? at.namespace : undefined }
      refs.set(objectKey(listed), listed)
    }
    await server.update(withResourceRefs(layout, [...refs.values()]), request)
  }
}
