import { checkPatch } from '../../patches/check-patch.ts'
import { DETAIL_FIELDS, DETAIL_TYPES, identifyDetail, type DetailType } from '../../patches/connection-details.ts'
import type { Dialect } from '../../patches/dialect.ts'
import { ROUTES, typeOfPatch } from '../../patches/patch.ts'
import { firstIn, invalid, required, under, type Problem } from '../../patches/problem.ts'
import { checkReadiness } from '../../patches/readiness.ts'
import type { ConnectionDetailSpec, PatchSetSpec, PatchSpec, ResourceSpec } from '../../patches/spec.ts'
import type { Input } from './input.ts'

const ENVIRONMENT_TYPES = Object.keys(ROUTES).filter((type) => !/^Combine.*Environment$/.test(type))

const DETAIL_NEEDS: Readonly<Record<DetailType, string>> = {
  FromValue: 'value connection detail requires a value',
  FromConnectionSecretKey: 'from connection secret key connection detail requires a key',
  FromFieldPath: 'from field path connection detail requires a field path',
}

function checkName(name: string | undefined, choices?: readonly string[]): Problem | undefined {
  return name ? undefined : required(['name'], 'name is required', choices)
}

function checkDetail(spec: ConnectionDetailSpec): Problem | undefined {
  const { type, name } = identifyDetail(spec)
  if (!spec.type) return required(['type'], 'connection detail type is required', [type])
  if (spec.type !== type) return invalid(['type'], spec.type, 'unknown connection detail type', DETAIL_TYPES)
  const field = DETAIL_FIELDS[type]
  return (
    checkName(spec.name, name ? [name] : undefined) ??
    (spec[field] === undefined ? required([field], DETAIL_NEEDS[type]) : undefined)
  )
}

function checkPatchSet({ name, patches }: PatchSetSpec, dialect: Dialect): Problem | undefined {
  const nested = 'patch type *v1beta1.PatchSetPatch does not support patch of type PatchSet'
  return (
    checkName(name) ??
    firstIn('patches', patches, (patch) =>
      patch.type === 'PatchSet' ? invalid(['type'], patch.type, nested) : checkPatch(patch, dialect),
    )
  )
}

function checkResource(spec: ResourceSpec, dialect: Dialect): Problem | undefined {
  return (
    checkName(spec.name) ??
    firstIn('patches', spec.patches, (patch) => checkPatch(patch, dialect)) ??
    firstIn('connectionDetails', spec.connectionDetails, checkDetail) ??
    firstIn('readinessChecks', spec.readinessChecks, (check) => checkReadiness(check, 'function'))
  )
}

function checkEnvironment(patches: readonly PatchSpec[], dialect: Dialect): Problem | undefined {
  for (const [index, patch] of patches.entries()) {
    const type = typeOfPatch(patch)
    if (!ENVIRONMENT_TYPES.includes(type)) {
      const problem = invalid(['patches', index, 'type'], type, 'invalid environment patch type', ENVIRONMENT_TYPES)
      return { ...problem, named: `patches[${index}][type]` }
    }
    const problem = checkPatch(patch, dialect)
    if (problem !== undefined) return under(['patches', index], problem)
  }
  return undefined
}

/** The first thing that the function finds wrong with its input. */
export function checkInput(
  { patchSets = [], resources = [], environment }: Input,
  dialect: Dialect,
): Problem | undefined {
  for (const [index, set] of patchSets.entries()) {
    const problem = checkPatchSet(set, dialect)
    // The message does not say which PatchSet.
    if (problem !== undefined) return { ...problem, path: ['patchSets', index, ...problem.path] }
  }
  const environmentPatches = environment?.patches ?? []
  if (resources.length + environmentPatches.length === 0) {
    return required(['resources'], 'resources or environment patches are required')
  }
  return (
    firstIn('resources', resources, (resource) => checkResource(resource, dialect)) ??
    under(['environment'], checkEnvironment(environmentPatches, dialect))
  )
}
