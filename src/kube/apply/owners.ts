import { listAt, mapAt, stringAt, withValueAt } from '../../go/path.ts'
import { isMap } from '../../go/value.ts'
import type { KubeObject } from '../object.ts'
import type { Schema } from '../schema/schema.ts'
import {
  claimedBy,
  isEmpty,
  NO_FIELDS,
  readFieldSet,
  union,
  without,
  writtenBetween,
  type FieldSet,
} from './field-set.ts'
import { dropAbandoned, mergeMaps } from './merge.ts'

/** An object's `managedFields`: the fields that each owner has, by `ownerKey`. */
export type Owners = ReadonlyMap<string, FieldSet>

export interface Owned {
  readonly object: KubeObject
  readonly owners: Owners
}

export interface Applied extends Owned {
  /** Whether a field went. Applying the same again may then bring it back, as an empty list or map. */
  readonly dropped?: boolean | undefined
}

/** One manager is a different owner for each operation and subresource. */
export function ownerKey(manager: string, operation: string, subresource = ''): string {
  return `${operation} ${subresource} ${manager}`
}

export function hasManager(owners: Owners, prefix: string): boolean {
  return [...owners.keys()].some((key) => key.split(' ')[2]?.startsWith(prefix))
}

/** What identifies an object, or the server fills in, has no owner. */
const UNOWNED: FieldSet = readFieldSet({
  'f:apiVersion': {},
  'f:kind': {},
  'f:metadata': Object.fromEntries(
    ['.', 'f:name', 'f:namespace', 'f:creationTimestamp', 'f:uid', 'f:generation', 'f:resourceVersion'].map((id) => [
      id,
      {},
    ]),
  ),
})

function withOwner(owners: Owners, lost: FieldSet, owner: string, update: (fields: FieldSet) => FieldSet): Owners {
  const next = new Map(owners).set(owner, owners.get(owner) ?? NO_FIELDS)
  for (const [key, fields] of next) {
    const kept = key === owner ? update(without(fields, lost)) : without(fields, lost)
    if (isEmpty(kept)) next.delete(key)
    else next.set(key, kept)
  }
  return next
}

/** Server-side apply, forcing ownership. The object is the live one itself when no value changes. */
export function serverSideApply(live: Owned | undefined, applied: KubeObject, owner: string, schema: Schema): Applied {
  const claimed = without(claimedBy(applied, schema), UNOWNED)
  if (live === undefined) return { object: applied, owners: new Map([[owner, claimed]]) }
  // The identity counts as held, so that `metadata` itself is never abandoned.
  const held = [UNOWNED, ...new Map(live.owners).set(owner, claimed).values()]
  const released = without(live.owners.get(owner) ?? NO_FIELDS, claimed)
  const merged = mergeMaps(live.object, applied, schema)
  const kept = dropAbandoned(merged, schema, released, held)
  const object = isMap(kept) ? kept : {}
  const touched = union(writtenBetween(live.object, object, schema), writtenBetween(object, live.object, schema))
  return { object, owners: withOwner(live.owners, touched, owner, () => claimed), dropped: kept !== merged }
}

/** The owners after a create, update or patch: its manager takes whatever it adds or changes. */
export function ownersAfterUpdate(live: Owned | undefined, object: KubeObject, owner: string, schema: Schema): Owners {
  const before = live?.object ?? {}
  const written = without(writtenBetween(before, object, schema), UNOWNED)
  const touched = union(written, writtenBetween(object, before, schema))
  return withOwner(live?.owners ?? new Map(), touched, owner, (fields) => union(fields, written))
}

/** Takes the `managedFields` out of an object that a real cluster printed. */
export function readManagedFields(object: KubeObject): Owned {
  const owners = new Map<string, FieldSet>()
  for (const entry of listAt(object, 'metadata', 'managedFields')) {
    const key = ownerKey(
      stringAt(entry, 'manager') ?? '',
      stringAt(entry, 'operation') ?? '',
      stringAt(entry, 'subresource'),
    )
    owners.set(key, union(owners.get(key) ?? NO_FIELDS, readFieldSet(mapAt(entry, 'fieldsV1') ?? {})))
  }
  return { object: withValueAt(object, ['metadata', 'managedFields'], undefined), owners }
}
