export interface TypeRef {
  readonly apiVersion: string
  readonly kind: string
}

export interface ObjectRef extends TypeRef {
  readonly name: string
  readonly namespace?: string | undefined
}

/**
 * Where a document lives:
 * - `cluster`: the object `ref` as stored. Observed resources are read from here.
 * - `desired`: what the XR `ref` is composing: the resource named `resource`, or without one the desired XR.
 * - `context`, `environment`: the pipeline context of the XR `ref`, and the environment that patches see.
 * - `config`, `state`: the Terraform arguments and state attributes of the managed resource `ref`.
 * - `cloud`: the attributes of the cloud object `resource` (its ID), which `ref` made or imported.
 */
export type StoreName = 'cluster' | 'desired' | 'context' | 'environment' | 'config' | 'state' | 'cloud'

/** One document that steps read and write. */
export interface Place {
  readonly store: StoreName
  readonly ref: ObjectRef
  readonly resource?: string | undefined
}

/** The API group of an `apiVersion`. It is empty for the core group. */
export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(apiVersion.indexOf('/'), 0))
}

export function versionOf(apiVersion: string): string {
  return apiVersion.slice(apiVersion.indexOf('/') + 1)
}

/** Names a kind whatever its version. */
export function typeKey({ apiVersion, kind }: TypeRef): string {
  return `${kind}.${groupOf(apiVersion)}`
}

/** Names an object whatever its version. */
export function objectKey(ref: ObjectRef): string {
  return `${typeKey(ref)}/${ref.namespace ?? ''}/${ref.name}`
}

export function placeKey({ store, ref, resource }: Place): string {
  return resource === undefined ? `${store} ${objectKey(ref)}` : `${store} ${objectKey(ref)} ${resource}`
}

export function inCluster(ref: ObjectRef): Place {
  return { store: 'cluster', ref }
}

/** A resource that `xr` is composing or, with no name, the desired XR. */
export function inDesired(xr: ObjectRef, resource?: string): Place {
  return { store: 'desired', ref: xr, resource }
}

export function isSamePlace(a: Place, b: Place): boolean {
  return placeKey(a) === placeKey(b)
}
