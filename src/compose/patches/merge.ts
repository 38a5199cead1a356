import { GoError } from '../../go/error.ts'
import type { Path } from '../../go/path.ts'
import {
  goType,
  isList,
  isMap,
  own,
  put,
  type DraftMap,
  type Value,
  type ValueList,
  type ValueMap,
} from '../../go/value.ts'
import { lookUp } from '../../kube/fieldpath.ts'
import type { MergeOptions } from './spec.ts'

function isEmpty(value: Value | undefined): boolean {
  if (isList(value)) return value.length === 0
  return isMap(value) ? Object.keys(value).length === 0 : !value
}

/** Equal for values that Go's `reflect.DeepEqual` finds equal: the int64 1 is not the float64 1. */
function identity(value: Value): string {
  if (isList(value)) return `[${value.map(identity).join()}]`
  if (!isMap(value)) return typeof value === 'bigint' ? `${value}n` : JSON.stringify(value)
  const entries = Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}:${identity(item)}`)
  return `{${entries.sort().join()}}`
}

function without(items: ValueList, present: ValueList): ValueList {
  const seen = new Set(present.map(identity))
  return items.filter((item) => !seen.has(identity(item)))
}

/** One field, by the rules of the mergo library. */
function mergeField(old: Value | undefined, next: Value, options: MergeOptions): Value | undefined {
  if (next === null) return options.keepMapValues ? old : null
  if (isMap(old) && isMap(next)) {
    const merged: DraftMap = { ...old }
    for (const [key, item] of Object.entries(next)) {
      const result = mergeField(own(old, key), item, options)
      if (result !== undefined) put(merged, key, result)
    }
    return isEmpty(merged) ? next : merged
  }
  if (isList(next) && options.appendSlice && old !== undefined && old !== null) {
    if (isList(old)) return [...old, ...next]
    throw new GoError(
      `failed to merge values: cannot append two slices with different type ([]interface {}, ${goType(old)})`,
    )
  }
  return options.keepMapValues && !isEmpty(old) ? old : next
}

/** `base` with `over` merged onto it: maps by key, and anything else replaced, lists and nulls too. */
export function mergeMaps(base: ValueMap, over: ValueMap): ValueMap {
  return mergeField(base, over, { keepMapValues: false, appendSlice: false }) as ValueMap
}

/** What a field becomes when `value` is merged into it. Without options, the value replaces it. */
export function mergedAt(root: ValueMap, path: Path, value: Value, options: MergeOptions | undefined): Value {
  if (options === undefined) return value
  const found = lookUp(root, path)
  if ('missing' in found || found.value === null || value === null) return value
  const old = found.value
  if (!options.appendSlice || !isList(old) || !isList(value)) return mergeField(old, value, options) ?? null
  // Appending nothing to nothing leaves a nil slice.
  return old.length + value.length === 0 ? null : [...old, ...without(value, old)]
}
