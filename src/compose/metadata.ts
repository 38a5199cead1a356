import { GoError } from '../go/error.ts'
import { listAt, mapAt, stringAt, withValueAt } from '../go/path.ts'
import { compact, isMap, own, type Value, type ValueMap } from '../go/value.ts'
import { controllerOf, label, nameOf, namespaceOf, RESOURCE_NAME, typeOf, type KubeObject } from '../kube/object.ts'
import type { Version } from './control.ts'

/** Names the XR at the top of a tree of composed resources. */
export const COMPOSITE_LABEL = 'crossplane.io/composite'
export const CLAIM_NAME_LABEL = 'crossplane.io/claim-name'
export const CLAIM_NAMESPACE_LABEL = 'crossplane.io/claim-namespace'

export type Strings = Readonly<Record<string, string>>

export function uidOf(object: KubeObject): string {
  return stringAt(object, 'metadata', 'uid') ?? ''
}

/** Sets a field of `metadata`. An empty string or undefined removes it. Nothing is set in metadata that is no map. */
export function withMetadata(object: KubeObject, key: string, value: Value | undefined): KubeObject {
  const metadata = own(object, 'metadata')
  if (metadata !== undefined && !isMap(metadata)) return object
  return withValueAt(object, ['metadata', key], value === '' ? undefined : value)
}

/** Labels or annotations as Kubernetes' client reads them: one value that is no string hides them all. */
export function stringsOf(object: KubeObject, key: 'labels' | 'annotations', version: Version): Strings {
  const entries = Object.entries(mapAt(object, 'metadata', key) ?? {})
  const read = entries.map(([name, value]) => [name, value === null && version === 'v2' ? '' : value] as const)
  return read.every(([, value]) => typeof value === 'string') ? (Object.fromEntries(read) as Strings) : {}
}

export function withStrings(
  object: KubeObject,
  key: 'labels' | 'annotations',
  added: Strings,
  version: Version,
): KubeObject {
  return withMetadata(object, key, { ...stringsOf(object, key, version), ...added })
}

/** A resource that is about to be garbage collected, without the labels by which others could still select it. */
export function withoutCompositeLabels(object: KubeObject): KubeObject {
  return [COMPOSITE_LABEL, CLAIM_NAME_LABEL, CLAIM_NAMESPACE_LABEL].reduce(
    (rest, key) => withValueAt(rest, ['metadata', 'labels', key], undefined),
    object,
  )
}

/** The owner reference by which `owner` controls another object. */
export function controllerReference(owner: KubeObject): ValueMap {
  return { ...typeOf(owner), name: nameOf(owner), uid: uidOf(owner), controller: true, blockOwnerDeletion: true }
}

/** The controller of `object`, when that is not `owner`. */
export function otherController(object: KubeObject, owner: KubeObject): ValueMap | undefined {
  const controller = controllerOf(object)
  return controller !== undefined && (stringAt(controller, 'uid') ?? '') !== uidOf(owner) ? controller : undefined
}

function typedOwner(owner: ValueMap): ValueMap {
  const texts = ['apiVersion', 'kind', 'name', 'uid'].map((key) => [key, stringAt(owner, key) ?? ''] as const)
  const flag = (key: string): Value | undefined => (typeof owner[key] === 'boolean' ? owner[key] : undefined)
  return compact({
    ...Object.fromEntries(texts),
    controller: flag('controller'),
    blockOwnerDeletion: flag('blockOwnerDeletion'),
  })
}

function withController(object: KubeObject, owner: KubeObject): KubeObject {
  const other = otherController(object, owner)
  if (other !== undefined) {
    const [kind, name, uid] = ['kind', 'name', 'uid'].map((key) => stringAt(other, key) ?? '')
    throw new GoError(
      `cannot set controller reference: ${nameOf(object)} is already controlled by ${kind} ${name} (UID ${uid})`,
    )
  }
  const owners = listAt(object, 'metadata', 'ownerReferences').filter(isMap).map(typedOwner)
  const index = owners.findIndex(({ uid }) => uid === uidOf(owner))
  const reference = controllerReference(owner)
  return withMetadata(object, 'ownerReferences', index < 0 ? [...owners, reference] : owners.with(index, reference))
}

/**
 * Ties a composed resource to its XR: `generateName`, namespace, the resource name's annotation, labels and the
 * controller reference. `name` is empty for an unnamed template. Throws a `GoError`.
 */
export function withComposedMetadata(resource: KubeObject, xr: KubeObject, name: string, version: Version): KubeObject {
  const prefix = label(xr, COMPOSITE_LABEL)
  if (!prefix) {
    throw new GoError(
      `cannot find top-level composite resource name label "${COMPOSITE_LABEL}" in composite resource metadata`,
    )
  }
  let result = resource
  if (version === 'v1' || (nameOf(result) === '' && !stringAt(result, 'metadata', 'generateName'))) {
    result = withMetadata(result, 'generateName', `${prefix}-`)
  }
  if (version === 'v2' && namespaceOf(xr) !== undefined) result = withMetadata(result, 'namespace', namespaceOf(xr))
  if (name !== '') result = withStrings(result, 'annotations', { [RESOURCE_NAME]: name }, version)
  const claim = {
    [CLAIM_NAME_LABEL]: label(xr, CLAIM_NAME_LABEL) ?? '',
    [CLAIM_NAMESPACE_LABEL]: label(xr, CLAIM_NAMESPACE_LABEL) ?? '',
  }
  const claimed = version === 'v1' || !Object.values(claim).includes('')
  result = withStrings(result, 'labels', { [COMPOSITE_LABEL]: prefix, ...(claimed ? claim : {}) }, version)
  return withController(result, xr)
}
