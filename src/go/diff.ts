import type { Path } from './path.ts'
import { isList, isMap, jsonEqual, own, type Value } from './value.ts'

/** One field that differs. Undefined means absent. */
export interface Change {
  readonly path: Path
  readonly before: Value | undefined
  readonly after: Value | undefined
}

/** The fields in which two values differ as JSON: maps by key, lists by index. Shared parts are not entered. */
export function changes(before: Value | undefined, after: Value | undefined): Change[] {
  const found: Change[] = []
  function visit(old: Value | undefined, next: Value | undefined, path: Path): void {
    if (old === next) return
    if (isMap(old) && isMap(next)) {
      for (const key of new Set([...Object.keys(old), ...Object.keys(next)])) {
        visit(own(old, key), own(next, key), [...path, key])
      }
    } else if (isList(old) && isList(next)) {
      for (let index = 0; index < Math.max(old.length, next.length); index++) {
        visit(old[index], next[index], [...path, index])
      }
    } else if (!jsonEqual(old, next)) found.push({ path, before: old, after: next })
  }
  visit(before, after, [])
  return found
}
