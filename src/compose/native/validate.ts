import { spellPath } from '../../go/path.ts'
import { quote } from '../../go/strconv.ts'
import type { Value } from '../../go/value.ts'
import { checkPatch } from '../patches/check-patch.ts'
import type { Dialect } from '../patches/dialect.ts'
import { invalid, required, under, type Problem } from '../patches/problem.ts'
import { checkReadiness } from '../patches/readiness.ts'
import type { PatchSpec, ResourcesSpec } from '../patches/spec.ts'

export type NativeSpec = ResourcesSpec & { readonly pipeline?: readonly Value[] }

type Findings = (Problem | undefined)[]

const MIXED = 'cannot mix named and anonymous resources, all resources must have a name or none must have a name'

function eachIn<T>(key: string, items: readonly T[] | undefined, check: (item: T) => Findings): Findings {
  return (items ?? []).flatMap((item, index) => check(item).map((problem) => under([key, index], problem)))
}

function checkPatchSets({ patchSets = [], resources }: NativeSpec, dialect: Dialect): Findings {
  const names = new Set(patchSets.map(({ name = '' }) => name))
  const inSet = (patch: PatchSpec): Findings => [
    patch.type === 'PatchSet'
      ? invalid(['type'], patch.type, 'cannot use patches within patches')
      : checkPatch(patch, dialect),
  ]
  function reference({ type, patchSetName }: PatchSpec): Findings {
    if (type !== 'PatchSet') return []
    if (patchSetName === undefined) return [required(['patchSetName'], 'must be specified when type is patchSet')]
    if (names.has(patchSetName)) return []
    return [invalid(['patchSetName'], patchSetName, 'patchSetName must be the name of a declared patchSet', [...names])]
  }
  return [
    ...eachIn('patchSets', patchSets, ({ patches }) => eachIn('patches', patches, inSet)),
    ...eachIn('resources', resources, ({ patches }) => eachIn('patches', patches, reference)),
  ]
}

function checkNames({ resources = [], pipeline = [] }: NativeSpec): Findings {
  const seen = new Set<string>()
  return resources.map(({ name }, index) => {
    const path = ['resources', index, 'name']
    if (!name) {
      if (pipeline.length > 0) return required(path, 'cannot have anonymous resources when composition has functions')
      return seen.size > 0 ? required(path, MIXED) : undefined
    }
    if (seen.has(name)) return { path, named: spellPath(path), text: `Duplicate value: ${quote(name)}` }
    if (index > 0 && seen.size === 0) return invalid(path, name, MIXED)
    seen.add(name)
    return undefined
  })
}

/** All that Crossplane's webhook finds wrong with a `spec` that fits the CRD, with paths from the Composition's root. */
export function checkComposition(spec: NativeSpec, dialect: Dialect): Problem[] {
  const noResources = 'an array of resources is required in Resources mode (the default if no mode is specified)'
  return [
    spec.resources?.length ? undefined : required(['resources'], noResources),
    ...checkPatchSets(spec, dialect),
    ...checkNames(spec),
    ...eachIn('resources', spec.resources, ({ patches, readinessChecks }) => [
      ...eachIn('patches', patches, (patch) => [checkPatch(patch, dialect)]),
      ...eachIn('readinessChecks', readinessChecks, (check) => [checkReadiness(check, 'native')]),
    ]),
  ].flatMap((problem) => under(['spec'], problem) ?? [])
}
