import { GoError } from '../../go/error.ts'
import { withFloats } from '../../go/numbers.ts'
import { quote } from '../../go/quote.ts'
import type { ValueMap } from '../../go/value.ts'
import { within } from '../../go/within.ts'
import type { Document } from '../../workspace/workspace.ts'
import { COMPOSE_RESOURCES, warn, type Pass } from '../composer.ts'
import type { RunFunctionRequest, RunFunctionResponse, State } from '../function.ts'
import { suppliedFor } from '../supplied/document.ts'
import { callFunction, fatalOf } from './call.ts'
import { Ledger } from './ledger.ts'
import { fetchCredentials, fetchDeclared } from './requirements.ts'
import { stepsOf } from './steps.ts'

export interface PipelineOutput {
  readonly desired: State
  readonly context: ValueMap | undefined
  /** The steps whose output `desired` lacks. */
  readonly notRun: readonly string[]
}

/** Takes a response's conditions and results into the reconcile. Throws a `GoError` at a fatal one. */
function collectResults(pass: Pass, stepName: string, { conditions = [], results = [] }: RunFunctionResponse): void {
  for (const { target, ...condition } of conditions) {
    pass.conditions.push({ ...condition, toClaim: target === 'CompositeAndClaim' })
  }
  for (const { severity, reason, message } of results) {
    if (severity === 'Fatal') throw new GoError(`pipeline step ${quote(stepName)} returned a fatal result: ${message}`)
    const detailed = `Pipeline step ${quote(stepName)}: ${message}`
    pass.events.push({ severity, reason: reason || COMPOSE_RESOURCES, message: detailed })
  }
}

/**
 * Runs a Composition's functions in turn. A step that we cannot run changes nothing, and the later ones go on. One of
 * those that then fails may only lack what the missing step makes, so it counts as not run too.
 */
export async function runPipeline(pass: Pass, composition: Document, observed: State): Promise<PipelineOutput> {
  let desired: State = { resources: new Map() }
  let context: ValueMap | undefined = withFloats(pass.control.render?.context ?? {})
  const ledger = new Ledger(pass.ref, pass.step, context)
  const notRun: string[] = []
  for (const entry of stepsOf(composition)) {
    const request: RunFunctionRequest = {
      observed,
      desired,
      context,
      input: entry.input,
      credentials: fetchCredentials(pass, entry),
      requiredResources: fetchDeclared(pass, entry),
      extraResources: new Map(),
    }
    const turn = { pass, entry, ledger, after: notRun[0] }
    const response: RunFunctionResponse | undefined = await within(
      `cannot run Composition pipeline step ${quote(entry.name)}`,
      () => callFunction(turn, request),
    )
    if (response === undefined || (notRun.length > 0 && fatalOf(response) !== undefined)) {
      notRun.push(entry.name)
      continue
    }
    // Supplied output is that of the whole pipeline so far, so it makes up for the steps before it.
    if (suppliedFor(pass.control, pass.ref, entry.name) !== undefined) notRun.length = 0
    collectResults(pass, entry.name, response)
    ;({ desired, context } = response)
  }
  for (const name of notRun)
    warn(pass, `Pipeline step ${quote(name)}: Patchbay did not run it, so its output is missing`)
  return { desired, context, notRun }
}
