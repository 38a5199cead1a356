import { isList, isMap, jsonEqual, own, type Value, type ValueMap } from '../../go/value.ts'
import type { Schema } from '../schema/schema.ts'
import { fieldPart, isGranular, partsOf } from './shape.ts'

/** A set of fields, as a tree of the ids of parts. Every branch leads to a member. */
export interface FieldSet {
  readonly member: boolean
  readonly parts: ReadonlyMap<string, FieldSet>
}

export const NO_FIELDS: FieldSet = { member: false, parts: new Map() }
const LEAF: FieldSet = { member: true, parts: NO_FIELDS.parts }

export function isEmpty({ member, parts }: FieldSet): boolean {
  return !member && parts.size === 0
}

function setOf(member: boolean, parts: Iterable<readonly [string, FieldSet]>): FieldSet {
  let kept: Map<string, FieldSet> | undefined
  for (const [id, part] of parts) if (!isEmpty(part)) (kept ??= new Map()).set(id, part)
  if (kept !== undefined) return { member, parts: kept }
  return member ? LEAF : NO_FIELDS
}

/** The fields that applying a value claims. */
export function claimedBy(value: Value, schema: Schema | undefined, declared = true): FieldSet {
  if (!isGranular(value, schema)) return LEAF
  const parts = partsOf(value, schema)
  const member = !declared || (isMap(value) && parts.length === 0)
  return setOf(
    member,
    parts.map((part) => [part.id, claimedBy(part.value, part.schema, part.declared)]),
  )
}

/** The fields that `after` adds to `before` or changes in it. What it removes is `writtenBetween(after, before)`. */
export function writtenBetween(before: Value | undefined, after: Value, schema: Schema | undefined): FieldSet {
  if (before === after) return NO_FIELDS
  if (!isGranular(after, schema)) return jsonEqual(before, after) ? NO_FIELDS : LEAF
  const alike = isGranular(before, schema) && isList(before) === isList(after)
  if (isMap(after)) {
    const earlier = alike && isMap(before) ? before : undefined
    const parts = Object.keys(after)
      .filter((key) => own(earlier, key) !== after[key])
      .map((key) => {
        const part = fieldPart(key, after[key]!, schema)
        return [part.id, writtenBetween(own(earlier, key), part.value, part.schema)] as const
      })
    return setOf(!alike, parts)
  }
  const old = new Map(alike ? partsOf(before, schema).map(({ id, value }) => [id, value]) : [])
  return setOf(
    !alike,
    partsOf(after, schema).map((part) => [part.id, writtenBetween(old.get(part.id), part.value, part.schema)]),
  )
}

export function union(a: FieldSet, b: FieldSet): FieldSet {
  if (isEmpty(a) || isEmpty(b)) return isEmpty(a) ? b : a
  const parts = new Map(a.parts)
  for (const [id, part] of b.parts) parts.set(id, union(parts.get(id) ?? NO_FIELDS, part))
  return { member: a.member || b.member, parts }
}

/** The same set comes back when it has none of the removed fields. */
export function without(set: FieldSet, removed: FieldSet): FieldSet {
  let parts: Map<string, FieldSet> | undefined
  for (const [id, gone] of removed.parts) {
    const part = set.parts.get(id)
    const rest = part && without(part, gone)
    if (rest === undefined || rest === part) continue
    parts ??= new Map(set.parts)
    if (isEmpty(rest)) parts.delete(id)
    else parts.set(id, rest)
  }
  const member = set.member && !removed.member
  return parts === undefined && member === set.member ? set : { member, parts: parts ?? set.parts }
}

/** Reads the `fieldsV1` of a `managedFields` entry. */
export function readFieldSet(fields: ValueMap): FieldSet {
  const entries = Object.entries(fields)
  const parts = entries.flatMap(([id, part]) => (id !== '.' && isMap(part) ? [[id, readFieldSet(part)] as const] : []))
  return setOf(entries.length === 0 || Object.hasOwn(fields, '.'), parts)
}
