import { listAt, mapAt, stringAt, valueAt } from '../go/path.ts'
import { namespaceOf, typeOf, type KubeObject } from '../kube/object.ts'
import { groupOf, typeKey, type TypeRef } from '../trace/place.ts'
import type { Document } from '../workspace/workspace.ts'
import type { Control, Version } from './control.ts'

type Definitions = Pick<Control, 'compositions' | 'xrds'>

/** The type of XR that a Composition is for. */
export function compositeTypeOf({ value }: Document): TypeRef {
  return typeOf(mapAt(value, 'spec', 'compositeTypeRef') ?? {})
}

function findXrd(xrds: readonly Document[], type: TypeRef, names: 'names' | 'claimNames'): Document | undefined {
  return xrds.find(
    ({ value }) =>
      stringAt(value, 'spec', names, 'kind') === type.kind &&
      stringAt(value, 'spec', 'group') === groupOf(type.apiVersion),
  )
}

export function xrdOf({ xrds }: Definitions, composite: TypeRef): Document | undefined {
  return findXrd(xrds, composite, 'names')
}

function isComposite(definitions: Definitions, type: TypeRef): boolean {
  const key = typeKey(type)
  return (
    xrdOf(definitions, type) !== undefined ||
    definitions.compositions.some((composition) => typeKey(compositeTypeOf(composition)) === key)
  )
}

/** The type of the XR that a claim stands for. With no XRD, a `Database` is taken to claim an `XDatabase`. */
export function claimedType(definitions: Definitions, claim: TypeRef): TypeRef | undefined {
  if (isComposite(definitions, claim)) return undefined
  const xrd = findXrd(definitions.xrds, claim, 'claimNames')
  const kind = xrd === undefined ? `X${claim.kind}` : (stringAt(xrd.value, 'spec', 'names', 'kind') ?? '')
  const type = { apiVersion: claim.apiVersion, kind }
  if (xrd !== undefined) return type
  return xrdOf(definitions, type) === undefined && isComposite(definitions, type) ? type : undefined
}

/** Which of Crossplane's controllers reconciles objects of a type, if any. */
export function controllerFor(definitions: Definitions, type: TypeRef): 'composite' | 'claim' | undefined {
  if (isComposite(definitions, type)) return 'composite'
  return claimedType(definitions, type) && 'claim'
}

/** Whether an XRD defines XRs in the shape of Crossplane 1: cluster scoped, with no `spec.crossplane`. */
export function isLegacyXrd({ value }: Document): boolean {
  const fallback = typeOf(value).apiVersion.endsWith('/v1') ? 'LegacyCluster' : 'Namespaced'
  return (stringAt(value, 'spec', 'scope') ?? fallback) === 'LegacyCluster'
}

const LEGACY_FIELDS = [
  'claimRef',
  'compositionRef',
  'compositionSelector',
  'resourceRefs',
  'writeConnectionSecretToRef',
]

/**
 * Whether an XR has the shape of Crossplane 1. With no XRD, `render` says no as the real command does, and a cluster
 * goes by the fields that the XR has.
 */
export function isLegacy(control: Control, xr: KubeObject): boolean {
  if (control.crossplane === 'v1') return true
  const xrd = xrdOf(control, typeOf(xr))
  if (xrd !== undefined) return isLegacyXrd(xrd)
  if (control.render !== undefined || namespaceOf(xr) !== undefined) return false
  return LEGACY_FIELDS.some((field) => valueAt(xr, ['spec', field]) !== undefined)
}

/**
 * Whether a Composition is in the `spec.resources` mode that Crossplane 2 dropped. On Crossplane 1 that is the default.
 */
export function isNative({ value }: Document, version: Version = 'v2'): boolean {
  const mode = stringAt(value, 'spec', 'mode')
  if (mode !== undefined) return mode === 'Resources'
  return (
    version === 'v1' ||
    valueAt(value, ['spec', 'pipeline']) === undefined ||
    listAt(value, 'spec', 'resources').length > 0
  )
}
