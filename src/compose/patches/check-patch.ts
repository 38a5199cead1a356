import type { Dialect } from './dialect.ts'
import { MERGE_POLICIES, ROUTES, routeOf, typeOfPatch } from './patch.ts'
import { firstIn, invalid, required, under, type Problem } from './problem.ts'
import type { CombineSpec, PatchSpec } from './spec.ts'
import { checkTransform } from './transforms/index.ts'

const SOURCE_POLICIES = ['Optional', 'Required']

function checkCombine({ strategy, string, variables = [] }: CombineSpec): Problem | undefined {
  if (!strategy) return required(['strategy'], 'a combine strategy must be provided', ['string'])
  if (strategy !== 'string') return invalid(['strategy'], strategy, 'unknown strategy type', ['string'])
  if (string === undefined) return required(['string'], 'string must be set for combine strategy string')
  if (variables.length === 0) return required(['variables'], 'at least one variable must be provided')
  return firstIn('variables', variables, ({ fromFieldPath }) =>
    fromFieldPath ? undefined : required(['fromFieldPath'], 'fromFieldPath must be set for each combine variable'),
  )
}

function checkPolicy({ policy = {} }: PatchSpec): Problem | undefined {
  for (const [field, choices] of [
    ['toFieldPath', Object.keys(MERGE_POLICIES)],
    ['fromFieldPath', SOURCE_POLICIES],
  ] as const) {
    const value = policy[field]
    if (value === undefined || choices.includes(value)) continue
    return { ...invalid(['policy', field], value, `unknown ${field}Policy`, choices), named: `policy.${field}Policy` }
  }
  return undefined
}

/** The first thing that a mode's validation finds wrong with a patch. */
export function checkPatch(spec: PatchSpec, dialect: Dialect): Problem | undefined {
  const [type, route] = [typeOfPatch(spec), routeOf(spec)]
  const inFunction = dialect.mode === 'function'
  // Native mode takes an empty string for a value.
  const needs = (field: string, value: unknown): Problem | undefined =>
    value === undefined || (inFunction && value === '')
      ? required([field], `${field} must be set for patch type ${type}`)
      : undefined
  const checkTransforms = (): Problem | undefined =>
    firstIn('transforms', spec.transforms, (transform) => checkTransform(transform, dialect))

  if (type === 'PatchSet') return needs('patchSetName', spec.patchSetName) ?? checkTransforms() ?? checkPolicy(spec)
  if (route === undefined) return invalid(['type'], type, 'unknown patch type', [...Object.keys(ROUTES), 'PatchSet'])
  if (!route.combines) return needs('fromFieldPath', spec.fromFieldPath) ?? checkTransforms() ?? checkPolicy(spec)
  return (
    needs('combine', spec.combine) ??
    needs('toFieldPath', inFunction ? (spec.toFieldPath ?? spec.fromFieldPath) : spec.toFieldPath) ??
    (inFunction ? under(['combine'], checkCombine(spec.combine ?? {})) : checkTransforms())
  )
}
