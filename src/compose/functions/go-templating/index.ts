import { goMessage } from '../../../go/error.ts'
import type { RenderedDocument, TemplateDetail } from '../../../trace/kinds/templates.ts'
import {
  passThrough,
  withFatal,
  type Call,
  type CompositionFunction,
  type RunFunctionRequest,
  type RunFunctionResponse,
} from '../../function.ts'
import { decodeInput } from '../input.ts'
import { documentsOf } from './documents.ts'
import { INPUT, type Input } from './input.ts'
import { Refusal } from './refusal.ts'
import { render } from './render.ts'
import { dataOf, readOf } from './request.ts'
import { Responder } from './respond.ts'
import { sourceOf } from './source.ts'

export { INPUT } from './input.ts'

function compose(input: Input, request: RunFunctionRequest, call: Call): RunFunctionResponse {
  const data = dataOf(request)
  const documents: RenderedDocument[] = []
  const source = call.source.range
  const detail: TemplateDetail = {
    data,
    documents,
    output: '',
    spans: [],
    spansIn: () => [],
    sourceOf: () => source,
    readOf: (field) => readOf(data, call.xr, field),
  }
  const step = call.step.begin('template', 'Render the template', detail, { source })
  try {
    render(input, sourceOf(input, request.context, call), step, call)
    for (const document of documentsOf(step.detail, step.trace)) documents.push(document)
    const responder = new Responder(request, call.xr, step)
    for (const document of documents) responder.add(document)
    return responder.response()
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    step.detail = { ...step.detail, failure: error.failure }
    step.end('failed', error.message)
    return withFatal(passThrough(request), error.message)
  }
}

/** function-go-templating. */
export const run: CompositionFunction = async (request, call) => {
  let input: Input
  try {
    input = decodeInput(INPUT, request, call)
  } catch (error) {
    return withFatal(passThrough(request), `cannot get Function input from *v1.RunFunctionRequest: ${goMessage(error)}`)
  }
  return compose(input, request, call)
}
