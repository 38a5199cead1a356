import { parseDuration } from '../../../go/duration.ts'
import { GoError, goMessage, wrap } from '../../../go/error.ts'
import type { RuleDetail } from '../../../trace/kinds/functions.ts'
import type { Recorder } from '../../../trace/recorder.ts'
import { fieldRange, type SourceNode } from '../../../trace/source.ts'
import { withFatal, type Call, type RunFunctionRequest, type RunFunctionResponse } from '../../function.ts'
import { decodeInput, type Shape } from '../input.ts'

// What the functions whose input is a list of rules have in common.

export type RuleStep = Recorder<'rule'>

/** The function gave no response at all. */
export class RpcFailure extends GoError {}

export function beginRule(parent: Recorder, title: string, detail: RuleDetail, node: SourceNode): RuleStep {
  return parent.begin('rule', title, detail, { source: fieldRange(node) })
}

/** Runs `work`. Its `GoError` fails the step, and goes on wrapped in `context`. */
export function attempt<T>(step: Recorder, context: string | undefined, work: () => T): T {
  try {
    return work()
  } catch (error) {
    step.end('failed', goMessage(error))
    throw context === undefined || error instanceof RpcFailure ? error : wrap(context, error)
  }
}

/** Reads one field of the input, leaving a step at that field only if it fails. */
export function readField<T>(parent: Recorder, node: SourceNode, context: string, read: () => T): T {
  try {
    return read()
  } catch (error) {
    beginRule(parent, context, { type: 'expression' }, node).end('failed', goMessage(error))
    throw wrap(context, error)
  }
}

/** The response of `work`, or the Fatal result that its error stands for. */
export function orFatal(base: RunFunctionResponse, work: () => RunFunctionResponse): RunFunctionResponse {
  try {
    return work()
  } catch (error) {
    if (error instanceof RpcFailure) throw error
    return withFatal(base, goMessage(error))
  }
}

/** `decodeInput`, with its error in the words that most functions use. */
export function readInput<T>(shape: Shape<T>, request: RunFunctionRequest, call: Call, what = 'Function input'): T {
  try {
    return decodeInput(shape, request, call)
  } catch (error) {
    throw wrap(`cannot get ${what} from *v1.RunFunctionRequest`, error)
  }
}

/** A cache lifetime changes nothing here, but a malformed one is fatal. */
export function checkTtl(call: Call, field: string, ttl: string | undefined): void {
  if (ttl) readField(call.step, call.source.at(field), `cannot set ${field}`, () => parseDuration(ttl))
}
