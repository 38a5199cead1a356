import { GoError } from '../../go/error.ts'
import { loadOnce } from '../../go/load-once.ts'
import { withFloats } from '../../go/numbers.ts'
import { objectKey } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import { attempt } from '../attempt.ts'
import type { Pass } from '../composer.ts'
import type { FunctionResult, Resource, RunFunctionRequest, RunFunctionResponse } from '../function.ts'
import { identify } from '../functions/identify.ts'
import { suppliedFor } from '../supplied/document.ts'
import type { Ledger } from './ledger.ts'
import { fetchAll, sameRequirements } from './requirements.ts'
import type { PipelineStep } from './steps.ts'

/** How often a function may change its mind about the resources that it needs. */
const MAX_REQUIREMENT_CHANGES = 5

/** One pipeline step of one reconcile. */
export interface Turn {
  readonly pass: Pass
  readonly entry: PipelineStep
  readonly ledger: Ledger
  /** An earlier step that we could not run. */
  readonly after: string | undefined
}

interface Called {
  readonly step: Recorder<'function'>
  /** Undefined when we have no way to run the function. */
  readonly response: RunFunctionResponse | undefined
}

export function fatalOf(response: RunFunctionResponse): FunctionResult | undefined {
  return response.results?.find(({ severity }) => severity === 'Fatal')
}

/** A response as it arrives from protobuf, with no integers. */
function received(response: RunFunctionResponse): RunFunctionResponse {
  const floats = (item: Resource): Resource => ({ ...item, resource: withFloats(item.resource) })
  const { composite, resources } = response.desired
  const desired = {
    composite: composite && floats(composite),
    resources: new Map([...resources].map(([name, item]) => [name, floats(item)])),
  }
  return { ...response, desired, context: response.context && withFloats(response.context) }
}

async function callOnce(turn: Turn, request: RunFunctionRequest): Promise<Called> {
  const { pass, entry, ledger } = turn
  const { control, ref } = pass
  const { workspace, startTime } = control
  const known = identify(workspace, entry.functionName, entry.input)
  const matched = known && { name: known.name, version: known.version }
  const { name, index, node, functionName } = entry
  const supplied = suppliedFor(control, ref, name)
  const after = supplied === undefined ? turn.after : undefined
  let detail = { step: name, index, node, name: functionName, matched, request, after }
  const step = pass.step.begin('function', name, detail, { source: node.range })
  if (after !== undefined) step.fidelity = 'modelled'
  const returned = await attempt(step, async () => {
    if (supplied !== undefined) return (await import('../supplied/replay.ts')).replay(supplied, step, ref)
    const call = { workspace, entry: entry.value, isBuiltIn: known !== undefined }
    const outside = control.runner && (await control.runner(functionName, request, call))
    if (outside !== undefined) detail = { ...detail, matched: undefined }
    if (outside !== undefined || known === undefined) return outside
    const seed = [control.seed, objectKey(ref), index].join('\0')
    const { run } = await loadOnce(known.load)
    // This meters a function up to its first `await`. One that loads code meters its later work itself.
    return step.metering(() => run(request, { step, xr: ref, source: node.at('input'), workspace, seed, startTime }))
  })
  if (returned === undefined) {
    step.fidelity = 'not-run'
    step.end('not-run', `Patchbay cannot run ${functionName}.`)
    return { step, response: undefined }
  }
  step.operate((request.observed.resources.size + returned.desired.resources.size) * 4)
  const response = received(returned)
  step.detail = { ...detail, response }
  const fatal = fatalOf(response)
  if (fatal === undefined) ledger.settle(step, response)
  else if (after !== undefined) step.end('not-run', `It may need the output of ${after}: ${fatal.message}`)
  else step.end('failed', fatal.message)
  return { step, response }
}

/**
 * Calls a step's function until it asks for the same resources twice running, or fails. Gives undefined when we cannot
 * run it. Throws a `GoError` for a failed call.
 */
export async function callFunction(turn: Turn, first: RunFunctionRequest): Promise<RunFunctionResponse | undefined> {
  const { pass, entry } = turn
  let request = first
  let asked: RunFunctionResponse['requirements']
  for (let changes = 0; ; changes++) {
    const { step, response } = await callOnce(turn, request)
    if (response === undefined || fatalOf(response) !== undefined) return response
    if (sameRequirements(response.requirements, asked)) return response
    asked = response.requirements
    step.detail = { ...step.detail, superseded: true }
    if (changes === MAX_REQUIREMENT_CHANGES) {
      const error = new GoError(`requirements didn't stabilize after the maximum number of iterations (${changes})`)
      step.end('failed', error.message)
      throw error
    }
    step.end('waiting', 'It asked for resources, and is called again with them.')
    const extraResources = fetchAll(pass, asked?.extraResources, entry)
    const required = pass.control.crossplane === 'v2' ? fetchAll(pass, asked?.resources, entry) : []
    const requiredResources = new Map([...first.requiredResources, ...required])
    request = { ...first, context: response.context, extraResources, requiredResources }
  }
}
