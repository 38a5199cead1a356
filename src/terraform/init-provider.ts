import type { Path } from '../go/path.ts'
import { isList, isMap, own, put, type Value, type ValueMap } from '../go/value.ts'
import { isZero } from './fields.ts'

/** `initProvider` under `forProvider`, as mergo lays them: a zero loses, and a list keeps its length. */
export function withInitial(given: ValueMap, initial: ValueMap): ValueMap {
  const draft = { ...given }
  for (const [key, fallback] of Object.entries(initial)) {
    if (fallback === null) continue
    const merged = mergeInside(own(given, key) ?? null, fallback)
    put(draft, key, isZero(merged) ? fallback : merged)
  }
  return draft
}

function mergeInside(given: Value, initial: Value | undefined): Value {
  if (isMap(given) && isMap(initial)) return withInitial(given, initial)
  return isList(given) && isList(initial) ? given.map((item, index) => mergeInside(item, initial[index])) : given
}

/** The paths that `initProvider` sets and `forProvider` does not. */
export function initialOnly(given: Value | undefined, initial: Value, path: Path = []): Path[] {
  if (given === undefined) return [path]
  if (isMap(given) && isMap(initial)) {
    return Object.entries(initial).flatMap(([key, item]) => initialOnly(own(given, key), item, [...path, key]))
  }
  if (!isList(given) || !isList(initial)) return []
  return initial.flatMap((item, index) => initialOnly(given[index], item, [...path, index]))
}
