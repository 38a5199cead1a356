import { GoError } from '../../go/error.ts'
import { withFloats } from '../../go/numbers.ts'
import { listAt, mapAt, stringAt, valueAt, withValueAt } from '../../go/path.ts'
import { quote } from '../../go/quote.ts'
import { compact, withKey } from '../../go/value.ts'
import { conditionOf } from '../../kube/conditions.ts'
import { label, nameOf, RESOURCE_NAME, typeOf, withAnnotation, type KubeObject } from '../../kube/object.ts'
import { inDesired, typeKey, type ObjectRef } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import type { SourceRange } from '../../trace/source.ts'
import { withArticle } from '../../trace/wording.ts'
import type { Document } from '../../workspace/workspace.ts'
import type { FunctionCondition, FunctionResult, Resource, RunFunctionResponse } from '../function.ts'
import { COMPOSITE_LABEL, withMetadata, withoutCompositeLabels } from '../metadata.ts'
import { isSystemCondition } from '../status.ts'
import { readPrinted, type Printed } from './printed.ts'

// Works back from what `crossplane render` printed to the response that a function gave.

/** A printed resource without what Crossplane added to it, so that it fits an XR with another name or UID. */
function asDesired(printed: KubeObject): KubeObject {
  let object = withAnnotation(withoutCompositeLabels(printed), RESOURCE_NAME, undefined)
  const prefix = stringAt(printed, 'metadata', 'generateName')
  if (prefix && /-([0-9a-f]{12}|[a-z0-9]{5})$/.test(nameOf(printed))) object = withMetadata(object, 'name', undefined)
  if (prefix === `${label(printed, COMPOSITE_LABEL)}-`) object = withMetadata(object, 'generateName', undefined)
  const owners = listAt(printed, 'metadata', 'ownerReferences').filter((owner) => !valueAt(owner, ['controller']))
  object = withMetadata(object, 'ownerReferences', owners.length > 0 ? owners : undefined)
  const nulled = valueAt(object, ['status', 'conditions']) === null
  return nulled ? withValueAt(object, ['status', 'conditions'], undefined) : object
}

/** Readiness is not printed. The results name each resource that lacks it, and a Ready XR means that none does. */
function readiness({ composite, results }: Printed): { xr: boolean | undefined; of: (name: string) => boolean } {
  const messages = new Set(results.map((result) => stringAt(result, 'message') ?? ''))
  const listsUnready = [...messages].some((message) => message.endsWith('" is not yet ready'))
  const ready = conditionOf(composite.value, 'Ready')
  const isReady = ready?.status === 'True'
  const overridden = isReady ? listsUnready : ready !== undefined && !ready.message
  return {
    xr: overridden ? isReady : undefined,
    of: (name) => (listsUnready ? !messages.has(`Composed resource ${quote(name)} is not yet ready`) : isReady),
  }
}

function conditionsOf(xr: KubeObject): FunctionCondition[] {
  const shared = listAt(xr, 'status', 'claimConditionTypes')
  return listAt(xr, 'status', 'conditions').flatMap((item) => {
    const condition = conditionOf(xr, stringAt(item, 'type') ?? '')
    if (condition === undefined || isSystemCondition(condition.type, 'v2')) return []
    const status = condition.status === 'True' || condition.status === 'False' ? condition.status : 'Unknown'
    return { ...condition, status, target: shared.includes(condition.type) ? 'CompositeAndClaim' : 'Composite' }
  })
}

function resultsOf({ results }: Printed, stepName: string): FunctionResult[] {
  const prefix = `Pipeline step ${quote(stepName)}: `
  return results.flatMap((result) => {
    const message = stringAt(result, 'message') ?? ''
    const severity = result.severity === 'Warning' || result.severity === 'Fatal' ? result.severity : 'Normal'
    const reason = stringAt(result, 'reason')
    return message.startsWith(prefix) ? { severity, reason, message: message.slice(prefix.length) } : []
  })
}

function refuse(step: Recorder, problem: string, source: SourceRange | undefined): never {
  const message = `This FunctionOutput cannot be used: ${problem.replace(/\.$/, '')}.`
  step.report({ code: 'supplied-output-invalid', severity: 'error', message, source })
  throw new GoError(`cannot read the supplied output: ${problem}`)
}

/** The response that a `FunctionOutput` stands for, recorded under its `function` step. Throws a `GoError`. */
export function replay(supplied: Document, step: Recorder<'function'>, xr: ObjectRef): RunFunctionResponse {
  step.fidelity = 'supplied'
  const printed = readPrinted(supplied)
  if ('problem' in printed) refuse(step, printed.problem, printed.source)
  const { value: printedXr, origin } = printed.composite
  if (typeKey(typeOf(printedXr)) !== typeKey(xr)) {
    refuse(
      step,
      `it was rendered for ${withArticle(typeOf(printedXr).kind)}, and the XR is ${withArticle(xr.kind)}`,
      origin(['kind']),
    )
  }
  const { request } = step.detail
  const ready = readiness(printed)
  const notReady = new Set(listAt(supplied.value, 'notReady'))
  const resources = new Map<string, Resource>()
  for (const [name, object] of printed.resources) {
    const [subject, resource] = [inDesired(xr, name), withFloats(asDesired(object.value))]
    step
      .begin('resource', name, { name }, { source: object.origin([]), subject })
      .write(subject, request.desired.resources.get(name)?.resource, resource, { origin: object.origin })
    resources.set(name, { resource, ready: notReady.has(name) ? false : ready.of(name) || undefined })
  }
  const status = withKey(
    withKey(mapAt(printedXr, 'status') ?? {}, 'conditions', undefined),
    'claimConditionTypes',
    undefined,
  )
  const resource = withFloats(
    compact({ ...typeOf(printedXr), status: Object.keys(status).length > 0 ? status : undefined }),
  )
  step.write(inDesired(xr), request.desired.composite?.resource, resource, { origin })
  const composite = { resource, ready: ready.xr, connectionDetails: request.desired.composite?.connectionDetails }
  return {
    desired: { composite, resources },
    context: mapAt(printed.context?.value, 'fields') ?? request.context,
    conditions: conditionsOf(printedXr),
    results: resultsOf(printed, step.detail.step),
  }
}
