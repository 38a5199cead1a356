import type { KindFacts } from '../catalog/kind.ts'
import { valueAt, type Path } from '../go/path.ts'
import { isList, isMap, put, type ValueMap } from '../go/value.ts'
import { expandWildcards, parseFieldPath } from '../kube/fieldpath.ts'
import { watched } from './versions.ts'

/** Where these Terraform values hold something that Upjet treats as secret. */
function sensitivePathsIn(facts: KindFacts, values: ValueMap): Path[] {
  return Object.keys(watched(facts).sensitivePaths)
    .flatMap((pattern) => expandWildcards(values, parseFieldPath(pattern)))
    .filter((path) => (valueAt(values, path) ?? null) !== null)
}

/** The `attribute.*` connection details: one for each sensitive string, or for each item of a sensitive collection. */
export function sensitiveDetails(facts: KindFacts, state: ValueMap): Record<string, string> {
  const details: Record<string, string> = {}
  for (const path of sensitivePathsIn(facts, state)) {
    const [key, value] = [`attribute.${path.join('.')}`, valueAt(state, path)]
    if (typeof value === 'string') put(details, key, value)
    for (const [index, item] of isList(value) || isMap(value) ? Object.entries(value) : []) {
      if (typeof item === 'string') put(details, `${key.replace(/s$/, '')}.${index}`, item)
    }
  }
  return details
}
