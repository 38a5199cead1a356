import { GoError, goMessage, wrap } from '../../../go/error.ts'
import { withFloats, withIntegers } from '../../../go/numbers.ts'
import { jsonKind } from '../../../go/json-read.ts'
import { quote } from '../../../go/strconv.ts'
import { isMap, type Value } from '../../../go/value.ts'
import { nameOf, namespaceOf, refOf, type KubeObject } from '../../../kube/object.ts'
import { inCluster, inDesired } from '../../../trace/place.ts'
import type { Recorder } from '../../../trace/recorder.ts'
import type { Resource } from '../../function.ts'
import { withMetadata } from '../../metadata.ts'
import { applyPatch, beginPatch, markHolding } from '../../patches/apply-patch.ts'
import { extractDetails } from '../../patches/connection-details.ts'
import { baseOrigin, beginBase, requireKind, type Draft } from '../../patches/draft.ts'
import { isPanic } from '../../patches/panic.ts'
import { isReady } from '../../patches/readiness.ts'
import type { Template } from '../../patches/templates.ts'
import { warn, type Invocation } from './invocation.ts'

/** One entry of `resources` while it is made. */
interface Making {
  readonly template: Template
  readonly name: string
  readonly step: Recorder
  /** Undefined until the resource exists. */
  readonly observed: Draft | undefined
}

function parseBase(base: Value, name: string): KubeObject {
  try {
    if (!isMap(base)) {
      throw new GoError(`json: cannot unmarshal ${jsonKind(base)} into Go value of type map[string]interface {}`)
    }
    requireKind(base)
    return withIntegers(base)
  } catch (error) {
    throw wrap(`cannot parse base template of composed resource ${quote(name)}`, error)
  }
}

/** The resource before its patches: its base, or else what an earlier step made, under the name that it already has. */
function startingPoint({ template, name, step, observed }: Making, { call, desired }: Invocation): Draft {
  const { base } = template.spec
  const [place, earlier] = [inDesired(call.xr, name), desired.get(name)?.resource]
  const baseStep = beginBase(template, 'function', step)
  try {
    let value = base === undefined ? earlier : parseBase(base, name)
    if (value === undefined) {
      throw new GoError(
        `composed resource ${quote(name)} has no base template, and was not produced by a previous Function in the pipeline`,
      )
    }
    if (observed !== undefined) {
      value = withMetadata(
        withMetadata(value, 'namespace', namespaceOf(observed.value)),
        'name',
        nameOf(observed.value),
      )
      baseStep.read(observed.place, observed.value, ['metadata', 'name'])
    }
    baseStep.write(place, earlier, value, { origin: baseOrigin(template) })
    return { place, value }
  } catch (error) {
    baseStep.end('failed', goMessage(error))
    throw error
  }
}

/** Takes connection details from a resource that exists, and says whether it is ready. */
function inspect({ template, name, step }: Making, observed: Draft, invocation: Invocation): boolean {
  const secret = invocation.request.observed.resources.get(name)?.connectionDetails ?? {}
  for (const [key, value] of Object.entries(extractDetails(template, observed, secret, step))) {
    invocation.connectionDetails.set(key, value)
  }
  try {
    return isReady(template, observed, 'function', step)
  } catch (error) {
    if (isPanic(error)) throw error
    warn(invocation, `cannot check readiness of composed resource ${quote(name)}: ${goMessage(error)}`)
    return false
  }
}

/** Gives the reason when a Required patch holds a new resource back. */
function applyPatches(making: Making, resource: Draft, invocation: Invocation): string | undefined {
  const { template, step, observed } = making
  const { observedXr, desiredXr, environment, program } = invocation
  const sources = { composite: observedXr, resource: observed, environment }
  const targets = { composite: desiredXr, resource, environment }
  for (const [index, patch] of template.patches.entries()) {
    const from = sources[patch.route.from]
    if (from === undefined) {
      beginPatch(patch, 'function', step).end('waiting', `${making.name} does not exist yet`)
      continue
    }
    const miss = applyPatch(patch, from, targets[patch.route.to], program.dialect, step)
    if (miss === undefined || (miss.cause !== 'error' && !patch.required)) continue
    const [name, which] = [quote(making.name), `${quote(patch.type)} patch at index ${index}`]
    if (miss.cause === 'error') throw new GoError(`cannot render composed resource ${name} ${which}: ${miss.message}`)
    const policy = "'policy.fromFieldPath: Required'"
    if (observed === undefined) {
      const held = `not adding new composed resource ${name} to desired state because ${which} has ${policy}: ${miss.message}`
      markHolding(miss.step)
      warn(invocation, held)
      return held
    }
    const ignored = `ignoring ${policy} because 'to' resource already exists`
    warn(invocation, `cannot render composed resource ${name} ${which}: ${ignored}: ${miss.message}`)
  }
  return undefined
}

function observedDraft(resource: Resource | undefined): Draft | undefined {
  return resource && { place: inCluster(refOf(resource.resource)), value: resource.resource }
}

/** Adds a template's resource to the desired state, and says whether it did. Throws a `GoError` that is fatal. */
export function makeResource(template: Template, invocation: Invocation): boolean {
  const { call, request, desired } = invocation
  const name = template.spec.name ?? ''
  const options = { source: template.node.range, subject: inDesired(call.xr, name) }
  const step = call.step.begin('resource', name, { name }, options)
  const observed = observedDraft(request.observed.resources.get(name))
  const making = { template, name, step, observed }
  try {
    const resource = startingPoint(making, invocation)
    const ready = observed !== undefined && inspect(making, observed, invocation)
    const held = applyPatches(making, resource, invocation)
    if (held === undefined) desired.set(name, { resource: withFloats(resource.value), ready: ready || undefined })
    else {
      step.write(resource.place, resource.value, desired.get(name)?.resource)
      step.end('waiting', held)
    }
    return held === undefined
  } catch (error) {
    step.end('failed', goMessage(error))
    throw error
  }
}
