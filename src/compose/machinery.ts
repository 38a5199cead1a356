import { listAt, stringAt, valueAt, withValueAt } from '../go/path.ts'
import { compact, isMap, type Value, type ValueMap } from '../go/value.ts'
import { typeOf, type KubeObject } from '../kube/object.ts'
import type { ObjectRef } from '../trace/place.ts'
import type { Pass } from './composer.ts'

// The fields of an XR's spec that belong to Crossplane.

type Layout = Pick<Pass, 'xr' | 'legacy'>

type Reference = ObjectRef & { readonly uid?: string }

export function machineryPath(legacy: boolean, field: string): string[] {
  return legacy ? ['spec', field] : ['spec', 'crossplane', field]
}

export function machinery({ xr, legacy }: Layout, field: string): Value | undefined {
  return valueAt(xr, machineryPath(legacy, field))
}

export function withMachinery({ xr, legacy }: Layout, field: string, value: Value | undefined): KubeObject {
  return withValueAt(xr, machineryPath(legacy, field), value)
}

/** Reads a reference with `apiVersion`, `kind`, `name` and `namespace`. What it lacks is empty. */
export function readReference(reference: ValueMap): ObjectRef {
  const namespace = stringAt(reference, 'namespace') || undefined
  return { ...typeOf(reference), name: stringAt(reference, 'name') ?? '', namespace }
}

/** A reference as Kubernetes writes it, without its empty fields. */
export function writeReference({ apiVersion, kind, name, namespace, uid }: Reference): ValueMap {
  return compact({
    apiVersion: apiVersion || undefined,
    kind: kind || undefined,
    name: name || undefined,
    namespace: namespace || undefined,
    uid: uid || undefined,
  })
}

export function resourceRefsOf({ xr, legacy }: Layout): ObjectRef[] {
  return listAt(xr, ...machineryPath(legacy, 'resourceRefs'))
    .filter(isMap)
    .map(readReference)
}

/** References that are wholly empty are dropped. */
export function withResourceRefs(layout: Layout, refs: readonly Reference[]): KubeObject {
  const written = refs.map(writeReference).filter((ref) => Object.keys(ref).length > 0)
  return withMachinery(layout, 'resourceRefs', written)
}
