import { refOf, type KubeObject } from '../../../kube/object.ts'
import { inCluster, inDesired } from '../../../trace/place.ts'
import { fieldRange } from '../../../trace/source.ts'
import { passThrough, type Call, type CompositionFunction, type Resource } from '../../function.ts'
import { mapOf, OBJECT_FIELDS, struct, text } from '../input.ts'
import { decodedCondition } from '../rules/condition.ts'
import { checkTtl, orFatal, readInput } from '../rules/steps.ts'
import { healthCheckOf } from './health.ts'

export const INPUT = struct('v1beta1.Input', {
  ...OBJECT_FIELDS,
  ttl: text(),
  celHealthCheckCustomization: mapOf(text()),
  celHealthCheckCustomizationFrom: text(),
})

const CEL_FIELDS = ['celHealthCheckCustomization', 'celHealthCheckCustomizationFrom'] as const

/** function-auto-ready 0.7.0: marks as ready each desired resource that no earlier step has an opinion on. */
export const run: CompositionFunction = async (request, call) =>
  orFatal(passThrough(request), () => {
    const input = readInput(INPUT, request, call)
    checkTtl(call, 'ttl', input.ttl)
    const gated = CEL_FIELDS.find((field) => input[field] !== undefined)
    if (gated !== undefined) {
      call.step.report({
        code: 'auto-ready-cel-off',
        severity: 'info',
        message: `${gated} is ignored here, as it is unless the function runs with --feature-gates=CELHealthcheckCustomizations=true.`,
        source: fieldRange(call.source.at(gated)),
      })
    }
    const resources = new Map<string, Resource>()
    for (const [name, desired] of request.desired.resources) {
      const ready = decide(name, desired, request.observed.resources.get(name)?.resource, call)
      resources.set(name, ready ? { ...desired, ready } : desired)
    }
    return { ...passThrough(request), desired: { ...request.desired, resources } }
  })

function decide(name: string, desired: Resource, observed: KubeObject | undefined, call: Call): boolean {
  const explicit = desired.ready !== undefined
  const lack = observed === undefined ? 'it does not exist yet' : lackOf(observed)
  const ready = desired.ready ?? lack === undefined
  const step = call.step.begin(
    'rule',
    `${name} is ${ready ? 'ready' : 'not ready'}`,
    { type: 'ready', name, ready, explicit },
    { source: call.step.source, subject: inDesired(call.xr, name) },
  )
  if (explicit) step.end('skipped', 'an earlier step has decided')
  else if (!ready) step.end('waiting', lack)
  if (!explicit && observed !== undefined) {
    step.read(inCluster(refOf(observed)), observed, healthCheckOf(observed) ? ['status'] : ['status', 'conditions'])
  }
  return ready
}

function lackOf(observed: KubeObject): string | undefined {
  const { status, reason } = decodedCondition(observed, 'Ready')
  if (status === 'True') return undefined
  const check = healthCheckOf(observed)
  if (check !== undefined) return check(observed)
  return reason === '' && status !== 'False'
    ? 'it has no Ready condition that is True'
    : `its Ready condition is ${status}${reason && ` (${reason})`}`
}
