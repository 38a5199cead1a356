import type { KubeObject } from '../kube/object.ts'
import type { Store } from '../kube/store.ts'
import type { ObjectRef } from '../trace/place.ts'

/** Reads as through Crossplane's cache, which finds nothing where the API server would ask for a namespace. */
export function getCached(store: Store, ref: ObjectRef): KubeObject | undefined {
  return ref.namespace === undefined && store.isNamespaced(ref) === true ? undefined : store.get(ref)
}
