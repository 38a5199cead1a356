import { isMap, own, put, type DraftMap, type ValueMap } from '../go/value.ts'

/** A JSON merge patch (RFC 7386): maps merge, a null removes its key, and anything else replaces. */
export function mergePatch(target: ValueMap, patch: ValueMap): ValueMap {
  const merged: DraftMap = { ...target }
  for (const [key, value] of Object.entries(patch)) {
    const old = own(target, key)
    if (value === null) delete merged[key]
    else put(merged, key, isMap(value) ? mergePatch(isMap(old) ? old : {}, value) : value)
  }
  return merged
}
