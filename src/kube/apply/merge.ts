import {
  isList,
  isMap,
  jsonEqual,
  own,
  put,
  type DraftMap,
  type Value,
  type ValueList,
  type ValueMap,
} from '../../go/value.ts'
import type { Schema } from '../schema/schema.ts'
import type { FieldSet } from './field-set.ts'
import { fieldPart, isGranular, partsOf, UNSEEN, type Part } from './shape.ts'

/** Lays an applied value over the live one. What stays the same is shared with `live`. */
function merge(live: Value | undefined, applied: Value, schema: Schema | undefined): Value {
  if (live === undefined || live === applied) return applied
  if (isGranular(live, schema)) {
    // A null says nothing of the parts that are there.
    if (applied === null && partsOf(live, schema).length > 0) return live
    if (isMap(live) && isMap(applied)) return mergeMaps(live, applied, schema)
    if (isList(live) && isList(applied)) return mergeLists(live, applied, schema)
  }
  return jsonEqual(live, applied) ? live : applied
}

export function mergeMaps(live: ValueMap, applied: ValueMap, schema: Schema | undefined): ValueMap {
  let draft: DraftMap | undefined
  for (const key in applied) {
    const [old, value] = [own(live, key), applied[key]!]
    if (old === value) continue
    const next = merge(old, value, fieldPart(key, value, schema).schema)
    if (next !== old) put((draft ??= { ...live }), key, next)
  }
  return draft ?? live
}

/** The applied items come in their own order. Each other item stays as near as it can to where it was. */
function mergeLists(live: ValueList, applied: ValueList, schema: Schema | undefined): ValueList {
  const [liveParts, appliedParts] = [partsOf(live, schema), partsOf(applied, schema)]
  const liveById = new Map(liveParts.map(({ id, value }) => [id, value]))
  const appliedIds = new Set(appliedParts.map(({ id }) => id))
  const shared = appliedParts.filter(({ id }) => liveById.has(id))
  const merged: Value[] = []
  let [nextApplied, nextShared] = [0, 0]
  function takeAppliedUpTo(end: number): void {
    for (const part of appliedParts.slice(nextApplied, end))
      merged.push(merge(liveById.get(part.id), part.value, part.schema))
    nextApplied = end
  }
  for (const { id, value } of liveParts) {
    const awaited = shared[nextShared]
    if (!appliedIds.has(id)) merged.push(value)
    else if (id === awaited?.id) {
      takeAppliedUpTo(Number(awaited.key) + 1)
      nextShared++
    }
  }
  takeAppliedUpTo(appliedParts.length)
  return merged.length === live.length && merged.every((item, index) => item === live[index]) ? live : merged
}

/** Field sets have no entry for an empty `set` or `map` list, nor for a declared map that holds nothing else. */
function leavesNoTrace({ value, schema, declared }: Part): boolean {
  if (!declared || !isGranular(value, schema)) return false
  const parts = partsOf(value, schema)
  return parts.length === 0 ? isList(value) : parts.every(leavesNoTrace)
}

function holdersOf({ id }: Part, held: readonly FieldSet[]): FieldSet[] {
  return held.flatMap(({ parts }) => parts.get(id) ?? [])
}

/** Whether a part would still have an entry in a field set, were it cut down to what its `holders` have. */
function isHeld(part: Part, holders: readonly FieldSet[]): boolean {
  if (!part.declared) return holders.some(({ member }) => member)
  if (holders.length === 0) return false
  const inner = partsOf(part.value, part.schema)
  return (
    !inner.some(leavesNoTrace) || inner.some((each) => !leavesNoTrace(each) && isHeld(each, holdersOf(each, holders)))
  )
}

/**
 * Removes the parts that were applied `last` time and that no set in `held` has now. A map or list that loses its last
 * part becomes null, as in Kubernetes, where its schema may then refuse it.
 */
export function dropAbandoned(
  value: Value,
  schema: Schema | undefined,
  last: FieldSet,
  held: readonly FieldSet[],
): Value {
  if (last.parts.size === 0) return value
  const kept: [string | number, Value][] = []
  let changed = false
  for (const part of partsOf(value, schema)) {
    const before = last.parts.get(part.id)
    let next: Value | undefined = part.value
    if (before !== undefined && !leavesNoTrace(part)) {
      const holders = holdersOf(part, held)
      const abandoned = (part.declared || before.member) && !isHeld(part, holders)
      next = abandoned ? undefined : dropAbandoned(part.value, part.schema, before, holders)
    }
    changed ||= next !== part.value
    if (next !== undefined) kept.push([part.key, next])
  }
  if (!changed) return value
  if (kept.length === 0 && schema !== UNSEEN) return null
  return isList(value) ? kept.map(([, item]) => item) : Object.fromEntries(kept)
}
