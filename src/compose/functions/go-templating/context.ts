import { mergeInto } from '../../../go/sprig/dicts.ts'
import { deepCopy, type Dict } from '../../../go/template/values.ts'
import type { ValueMap } from '../../../go/value.ts'

export const ENVIRONMENT_KEY = 'apiextensions.crossplane.io/environment'
export const EXTRA_RESOURCES_KEY = 'apiextensions.crossplane.io/extra-resources'

/** `base` with `over` merged onto it: maps by key, and anything else replaced. */
export function merged(base: ValueMap, over: ValueMap): ValueMap {
  const touched = Object.entries(base).map(([key, value]) => [key, Object.hasOwn(over, key) ? deepCopy(value) : value])
  const result: Dict = Object.fromEntries(touched)
  mergeInto(result, over, true)
  return result as ValueMap
}
