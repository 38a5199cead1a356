import { mapAt, valueAt } from '../../go/path.ts'
import { sha256Hex } from '../../go/sha256.ts'
import {
  compact,
  isList,
  isMap,
  jsonEqual,
  own,
  put,
  withKey,
  type DraftMap,
  type Value,
  type ValueMap,
} from '../../go/value.ts'
import type { KubeObject } from '../../kube/object.ts'
import type { Kind } from './kind.ts'

// The parts of an object that a request cannot choose.

const SERVER_FIELDS = [
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
]

export function uidFrom(seed: string): string {
  return sha256Hex(seed).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-a$4-$5')
}

export function withMetadataFields(
  object: KubeObject,
  fields: Readonly<Record<string, Value | undefined>>,
): KubeObject {
  return { ...object, metadata: compact({ ...mapAt(object, 'metadata'), ...fields }) }
}

/** The object with the metadata that the server keeps as it is in `old`, or without it. */
export function withServerFields(object: KubeObject, old: KubeObject | undefined): KubeObject {
  const [asked, kept] = [mapAt(object, 'metadata'), mapAt(old, 'metadata')]
  if (SERVER_FIELDS.every((field) => asked?.[field] === kept?.[field])) return object
  return withMetadataFields(object, Object.fromEntries(SERVER_FIELDS.map((field) => [field, kept?.[field]])))
}

/** A write to the status subresource changes the status alone, and any other write all but the status. */
export function withinReach(
  object: KubeObject,
  old: KubeObject | undefined,
  kind: Kind,
  toStatus: boolean,
): KubeObject {
  if (!kind.hasStatus) return object
  return toStatus ? withKey(old ?? {}, 'status', object.status) : withKey(object, 'status', old?.status)
}

/** The generation counts the changes outside `metadata` and the status subresource. */
export function generationOf(object: KubeObject, old: KubeObject | undefined, kind: Kind): bigint | undefined {
  const current = valueAt(old, ['metadata', 'generation'])
  if (old === undefined || typeof current !== 'bigint') return kind.hasGeneration ? 1n : undefined
  const counted = (key: string): boolean =>
    key !== 'metadata' && key !== 'apiVersion' && (key !== 'status' || !kind.hasStatus)
  const changed = Object.keys({ ...old, ...object }).some((key) => counted(key) && own(old, key) !== own(object, key))
  return changed ? current + 1n : current
}

/** `value`, made of the parts of `old` wherever they are equal. It is `old` itself when all are. */
export function sharing<T extends Value>(value: T, old: Value | undefined): T {
  if (value === old) return value
  if (isMap(value) && isMap(old)) {
    let draft: DraftMap | undefined
    const keys = Object.keys(value)
    let same = keys.length === Object.keys(old).length
    for (const key of keys) {
      const [item, was] = [value[key]!, own(old, key)]
      const shared = sharing(item, was)
      same &&= shared === was
      if (shared !== item) put((draft ??= { ...(value as ValueMap) }), key, shared)
    }
    return (same ? old : (draft ?? value)) as T
  }
  return isList(value) && jsonEqual(value, old) ? (old as T) : value
}
