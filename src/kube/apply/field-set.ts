import { isList, isMap, jsonEqual, type Value, type ValueMap } from '../../go/value.ts'
import type { Schema } from '../schema/schema.ts'
import { isGranular, partsOf } from './shape.ts'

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
  return { member, parts: new Map([...parts].filter(([, part]) => !isEmpty(part))) }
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

export function without(set: FieldSet, removed: FieldSet | undefined): FieldSet {
  if (removed === undefined || isEmpty(removed)) return set
  return setOf(
    set.member && !removed.member,
    Array.from(set.parts, ([id, part]) => [id, without(part, removed.parts.get(id))]),
  )
}

/** Reads the `fieldsV1` of a `managedFields` entry. */
export function readFieldSet(fields: ValueMap): FieldSet {
  const entries = Object.entries(fields)
  const parts = entries.flatMap(([id, part]) => (id !== '.' && isMap(part) ? [[id, readFieldSet(part)] as const] : []))
  return setOf(entries.length === 0 || Object.hasOwn(fields, '.'), parts)
}
