import { mapAt } from '../../go/path.ts'
import { quote } from '../../go/quote.ts'
import { compact, type ValueMap } from '../../go/value.ts'
import { nameOf, RESOURCE_NAME, typeOf, withAnnotation, type KubeObject } from '../../kube/object.ts'
import { roundOf, stepsOfKind, type Trace } from '../../trace/step.ts'
import type { RunFunctionResponse } from '../function.ts'
import type { FunctionOutput } from './document.ts'
import { contextDocument, resultDocument, writePrinted } from './printed-form.ts'

// The reverse of `replay`: writes down a response that came from outside the engine.

function printedXr(xr: KubeObject, { desired, conditions = [] }: RunFunctionResponse, unready: string[]): KubeObject {
  const stated = desired.composite?.ready
  const message = stated === undefined && unready.length > 0 ? `Unready resources: ${unready.join(', ')}` : undefined
  const ready = compact({ type: 'Ready', status: (stated ?? unready.length === 0) ? 'True' : 'False', message })
  const own = conditions.filter(({ type }) => type !== 'Ready')
  const shared = own.filter(({ target }) => target === 'CompositeAndClaim').map(({ type }) => type)
  const status = compact({
    ...mapAt(desired.composite?.resource, 'status'),
    conditions: [...own.map(({ target, ...condition }) => compact(condition)), ready],
    claimConditionTypes: shared.length > 0 ? shared : undefined,
  })
  return { ...typeOf(xr), metadata: { name: nameOf(xr) }, status }
}

function printed(step: string, xr: KubeObject, response: RunFunctionResponse): string {
  const resources = [...response.desired.resources].sort(([a], [b]) => (a < b ? -1 : 1))
  const unready = resources.filter(([, { ready }]) => !ready).map(([name]) => name)
  const results: ValueMap[] = [
    ...(response.results ?? []).map((each) =>
      resultDocument({ ...each, message: `Pipeline step ${quote(step)}: ${each.message}` }),
    ),
    ...unready.map((name) =>
      resultDocument({ severity: 'Normal', message: `Composed resource ${quote(name)} is not yet ready` }),
    ),
  ]
  return writePrinted([
    printedXr(xr, response, unready),
    ...resources.map(([name, { resource }]) => withAnnotation(resource, RESOURCE_NAME, name)),
    ...results,
    contextDocument(response.context ?? {}),
  ])
}

/** What the functions outside the engine gave in a run: for each XR and step, every round in which it changed. */
export function recordOutputs(trace: Trace): FunctionOutput[] {
  const latest = new Map<string, string>()
  return stepsOfKind(trace, 'function').flatMap((call) => {
    const { step, matched, request, response, superseded, after } = call.detail
    const isOutside = matched === undefined && call.fidelity !== 'supplied'
    if (!isOutside || response === undefined || superseded || after !== undefined) return []
    const xr = request.observed.composite?.resource ?? {}
    const composite = `${typeOf(xr).kind}/${nameOf(xr)}`
    const marked = [...response.desired.resources].filter(([, { ready }]) => ready === false).map(([name]) => name)
    const content = { notReady: marked.length > 0 ? marked.sort() : undefined, output: printed(step, xr, response) }
    const [key, text] = [JSON.stringify([composite, step]), JSON.stringify(content)]
    const before = latest.get(key)
    latest.set(key, text)
    const fromRound = before === undefined ? undefined : roundOf(call)
    return before === text ? [] : { step, composite, fromRound, ...content }
  })
}
