import { isList, isMap, own, put, type DraftMap, type Value, type ValueMap } from '../go/value.ts'

function merged(old: Value | undefined, patch: Value): Value {
  if (isMap(patch)) return mergePatch(isMap(old) ? old : {}, patch)
  return isList(patch) && !isMap(old) ? patch.map((item) => merged(undefined, item)) : patch
}

/**
 * A JSON merge patch: maps merge, a null removes its key, and anything else replaces. Unlike RFC 7386, the API server's
 * library also drops the null fields of maps in a list, unless that list replaces a map.
 */
export function mergePatch(target: ValueMap, patch: ValueMap): ValueMap {
  const result: DraftMap = { ...target }
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key]
    else put(result, key, merged(own(target, key), value))
  }
  return result
}
