import { goMessage } from '../../../go/error.ts'
import { TemplateError } from '../../../go/template/error.ts'
import type { MissingKey } from '../../../go/template/evaluate.ts'
import { execute } from '../../../go/template/execute.ts'
import { parseTemplate, type Template } from '../../../go/template/parse.ts'
import type { Recorder } from '../../../trace/recorder.ts'
import { fieldRange } from '../../../trace/source.ts'
import type { Call } from '../../function.ts'
import { FUNCTIONS } from './helpers/index.ts'
import { delimitersOf, missingKeyOf, type Input } from './input.ts'
import { Refusal } from './refusal.ts'
import type { TemplateSource } from './source.ts'
import { Tracer } from './tracer.ts'

/** How much is kept of the output of a template that ran past a limit. */
const SPANS_KEPT_AT_LIMIT = 1000

const parsed = new WeakMap<Input, Template>()

/** Does some work on a template, and turns its error into a `Refusal` that points at the user's text. */
function located<T>(source: TemplateSource, context: string, work: () => T): T {
  try {
    return work()
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error
    const { stage, problem, extent, reads } = error.fault
    const code = source.text.slice(extent.start, extent.end)
    throw new Refusal(`${context}: ${error.message}`, {
      stage,
      problem,
      source: source.rangeOf(extent),
      code,
      fields: reads,
    })
  }
}

function parse(input: Input, source: TemplateSource): Template {
  let template = parsed.get(input)
  if (template?.text !== source.text) {
    template = parseTemplate('manifests', source.text, FUNCTIONS, delimitersOf(input))
    parsed.set(input, template)
  }
  return template
}

function missingKey(input: Input, call: Call): MissingKey | undefined {
  try {
    return missingKeyOf(input)
  } catch (error) {
    const [problem, source] = [goMessage(error), fieldRange(call.source.at('options'))]
    throw new Refusal(`cannot apply template options: ${problem}`, { stage: 'source', problem, source })
  }
}

/** Runs the template. The step gains its actions and its output, even when this throws a `Refusal`. */
export function render(input: Input, source: TemplateSource, step: Recorder<'template'>, call: Call): void {
  const template = located(source, 'invalid function input: cannot parse the provided templates', () =>
    parse(input, source),
  )
  const observer = new Tracer(step, source)
  const options = { missingKey: missingKey(input, call), seed: call.seed, now: call.startTime, observer }
  try {
    located(source, 'cannot execute template', () => execute(template, step.detail.data, options))
  } catch (error) {
    if (error instanceof Refusal && error.failure.stage === 'limit') observer.spans.splice(SPANS_KEPT_AT_LIMIT)
    throw error
  } finally {
    observer.finish()
    step.detail = {
      ...step.detail,
      output: observer.output.slice(0, observer.spans.at(-1)?.end),
      spans: observer.spans,
      spansIn: (range) => observer.spansIn(range),
      sourceOf: (range) => observer.sourceOf(range),
    }
  }
}
