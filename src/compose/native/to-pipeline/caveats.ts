import { listAt, mapAt, stringAt } from '../../../go/path.ts'
import { isMap, type ValueMap } from '../../../go/value.ts'
import type { Document } from '../../../workspace/workspace.ts'

interface Caveat {
  readonly of: 'spec' | 'resource' | 'patch'
  readonly applies: (part: ValueMap) => boolean
  readonly text: string
}

function target(patch: ValueMap): string {
  return stringAt(patch, 'toFieldPath') ?? stringAt(patch, 'fromFieldPath') ?? ''
}

function writesXr(patch: ValueMap): boolean {
  return stringAt(patch, 'type')?.includes('ToComposite') === true
}

const CAVEATS: readonly Caveat[] = [
  {
    of: 'spec',
    applies: (spec) => spec.environment !== undefined,
    text: 'spec.environment was written anew for function-environment-configs, without its comments.',
  },
  {
    of: 'resource',
    applies: (resource) => ['name', 'namespace'].some((key) => stringAt(resource, 'base', 'metadata', key)),
    text: 'A name or namespace in a base was removed: spec.resources mode ignored it, and the function would use it.',
  },
  {
    of: 'resource',
    applies: (resource) => !resource.name,
    text: 'The templates had no names, and now do. On a cluster, give them these names in spec.resources mode first and let every XR reconcile, so that the existing resources carry them.',
  },
  {
    of: 'resource',
    applies: (resource) =>
      listAt(resource, 'readinessChecks').some((check) => stringAt(check, 'type') === 'MatchInteger'),
    text: 'A MatchInteger readiness check can never pass in the function, which sees every number as a float64.',
  },
  {
    of: 'patch',
    applies: (patch) => writesXr(patch) && !/^status\b/.test(target(patch)),
    text: "A function can change only the XR's status, so patches to its spec, labels or annotations are discarded.",
  },
  {
    of: 'patch',
    applies: (patch) => mapAt(patch, 'policy', 'mergeOptions') !== undefined && patch.toFieldPath !== undefined,
    text: 'mergeOptions also merged with the live object. policy.toFieldPath merges only with the base and earlier patches, so keys and items that leave the source now leave the resource.',
  },
  {
    of: 'patch',
    applies: (patch) => !writesXr(patch) && stringAt(patch, 'policy', 'fromFieldPath') === 'Required',
    text: 'A Required patch now holds back only a new resource. One that exists is applied without the field.',
  },
]

/** How the pipeline will differ on a cluster, in ways that one reconcile need not show. */
export function caveatsOf({ value }: Document): string[] {
  const resources = listAt(value, 'spec', 'resources').filter(isMap)
  const patches = [...resources, ...listAt(value, 'spec', 'patchSets')]
    .flatMap((holder) => listAt(holder, 'patches'))
    .filter(isMap)
  const parts = { spec: [mapAt(value, 'spec') ?? {}], resource: resources, patch: patches }
  return CAVEATS.filter(({ of, applies }) => parts[of].some(applies)).map(({ text }) => text)
}
