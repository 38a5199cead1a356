import { GoError } from '../../../go/error.ts'
import { mapAt, stringAt } from '../../../go/path.ts'
import { quote } from '../../../go/strconv.ts'
import type { Call, RunFunctionRequest } from '../../function.ts'
import { applyPatch } from '../../patches/apply-patch.ts'
import type { Draft } from '../../patches/draft.ts'
import { ENVIRONMENT_KEY, ENVIRONMENT_TYPE } from '../context-keys.ts'
import type { Invocation } from './invocation.ts'

/** The environment that earlier steps left in the context. One with no type is given Crossplane's. */
export function loadEnvironment({ context }: RunFunctionRequest, { xr, step }: Call): Draft {
  const given = mapAt(context, ENVIRONMENT_KEY)
  const isTyped = stringAt(given, 'apiVersion') || stringAt(given, 'kind')
  const environment: Draft = {
    place: { store: 'environment', ref: xr },
    value: { ...given, ...(isTyped ? {} : ENVIRONMENT_TYPE) },
  }
  if (given !== undefined) {
    step.read({ store: 'context', ref: xr }, context, [ENVIRONMENT_KEY])
    step.write(environment.place, undefined, environment.value)
  }
  return environment
}

/** The input's `environment.patches`, which go between the XR and the environment before any resource is made. */
export function patchEnvironment({ program, observedXr, desiredXr, environment, call }: Invocation): void {
  for (const [index, patch] of program.environmentPatches.entries()) {
    const inward = patch.route.from === 'composite' || patch.route.to === 'environment'
    const [from, to] = inward ? [observedXr, environment] : [environment, desiredXr]
    const route = { ...patch.route, from: inward ? 'composite' : 'environment' } as const
    const miss = applyPatch({ ...patch, route }, from, to, program.dialect, call.step)
    // A Combine's policy is not validated, and only an Optional one is forgiven.
    const optional = (patch.spec.policy?.fromFieldPath ?? 'Optional') === 'Optional'
    if (miss === undefined || (optional && miss.cause !== 'error')) continue
    miss.step.end('failed', miss.message)
    throw new GoError(`cannot apply the ${quote(patch.type)} environment patch at index ${index}: ${miss.message}`)
  }
}
