import { listAt, mapAt, stringAt, stringsAt, withValueAt } from '../go/path.ts'
import { isMap, type ValueMap } from '../go/value.ts'
import type { ObjectRef, TypeRef } from '../trace/place.ts'

/** A Kubernetes object as JSON. Any field may be missing or of the wrong type: users write them. */
export type KubeObject = ValueMap

/** The annotation that ties a composed resource to its name in the Composition. */
export const RESOURCE_NAME = 'crossplane.io/composition-resource-name'
export const EXTERNAL_NAME = 'crossplane.io/external-name'
export const MANAGED_FINALIZER = 'finalizer.managedresource.crossplane.io'

export function typeOf(object: KubeObject): TypeRef {
  return { apiVersion: stringAt(object, 'apiVersion') ?? '', kind: stringAt(object, 'kind') ?? '' }
}

export function nameOf(object: KubeObject): string {
  return stringAt(object, 'metadata', 'name') ?? ''
}

/** Undefined for a cluster-scoped object. */
export function namespaceOf(object: KubeObject): string | undefined {
  return stringAt(object, 'metadata', 'namespace') || undefined
}

export function refOf(object: KubeObject): ObjectRef {
  const { apiVersion, kind } = typeOf(object)
  return { apiVersion, kind, name: nameOf(object), namespace: namespaceOf(object) }
}

export function annotation(object: KubeObject | undefined, key: string): string | undefined {
  return stringAt(object, 'metadata', 'annotations', key)
}

/** Undefined removes the annotation. */
export function withAnnotation(object: KubeObject, key: string, value: string | undefined): KubeObject {
  return withValueAt(object, ['metadata', 'annotations', key], value)
}

export function label(object: KubeObject | undefined, key: string): string | undefined {
  return stringAt(object, 'metadata', 'labels', key)
}

export function hasLabels(object: KubeObject, labels: ValueMap): boolean {
  return Object.entries(labels).every(([key, value]) => label(object, key) === value)
}

export function isDeleting(object: KubeObject): boolean {
  return stringAt(object, 'metadata', 'deletionTimestamp') !== undefined
}

export function finalizersOf(object: KubeObject): string[] {
  return stringsAt(object, 'metadata', 'finalizers')
}

/** Adds or removes a finalizer. The same object comes back when nothing changes. */
export function withFinalizer(object: KubeObject, finalizer: string, present: boolean): KubeObject {
  const current = finalizersOf(object)
  if (current.includes(finalizer) === present) return object
  const next = present ? [...current, finalizer] : current.filter((item) => item !== finalizer)
  return withValueAt(object, ['metadata', 'finalizers'], next.length > 0 ? next : undefined)
}

/** The owner reference marked as the controller. */
export function controllerOf(object: KubeObject): ValueMap | undefined {
  return listAt(mapAt(object, 'metadata'), 'ownerReferences')
    .filter(isMap)
    .find((owner) => owner.controller === true)
}

/** Without the metadata that changes on every write, which `kubectl get` hides or nobody reads. */
export function withoutBookkeeping(object: KubeObject): KubeObject {
  const metadata = mapAt(object, 'metadata')
  if (metadata === undefined) return object
  const { managedFields, resourceVersion, ...kept } = metadata
  return managedFields === undefined && resourceVersion === undefined ? object : { ...object, metadata: kept }
}
