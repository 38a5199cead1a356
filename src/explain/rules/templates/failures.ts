import { valueAt } from '../../../go/path.ts'
import { isList, isMap } from '../../../go/value.ts'
import type { TemplateFailure } from '../../../trace/kinds/templates.ts'
import { LineIndex } from '../../../trace/lines.ts'
import { nearestName, showValue } from '../../../trace/wording.ts'
import { FUNCTIONS } from '../../../compose/functions/go-templating/helpers/index.ts'
import { absenceOf, firstAbsent, unobservedResource } from './absence.ts'
import { hintFor } from './hints.ts'
import { editAction, isActionSpan, nameField, quoteFix, textOf, type Remark, type Rendering } from './rendering.ts'

type Explanation = Pick<Remark, 'code' | 'message' | 'fix'> & Partial<Pick<Remark, 'source'>>

const LONGEST_PROBLEM = 400
const ABOUT_ABSENCE =
  /^(?!error calling fail:).*(\bnil\b|invalid value|zero Value|no entry|out of range|evaluate field|got interface|invalid type for)/

function sentences(...parts: readonly (string | undefined)[]): string {
  return parts
    .flatMap((part) => part || [])
    .map((part) => (part.length > LONGEST_PROBLEM ? `${part.slice(0, LONGEST_PROBLEM)}…` : part))
    .map((part) => (/[.…?]$/.test(part) ? part : `${part}.`))
    .join(' ')
}

function syntax({ problem, source, code = '' }: TemplateFailure): Explanation {
  const unknown = /^function "(?!tpl|env|elif)/.test(problem)
  const meant = unknown ? nearestName(code, FUNCTIONS.keys()) : undefined
  const hint = meant === undefined ? hintFor(problem) : undefined
  return {
    code: 'template-syntax',
    message: sentences(`The template cannot be parsed: ${problem}`, hint, meant && `The nearest is ${meant}`),
    fix: meant === undefined ? undefined : editAction({ source, code }, `Write ${meant}`, code, meant),
  }
}

function execution({ problem, source, code = '', fields = [] }: TemplateFailure, rendering: Rendering): Explanation {
  const { data } = rendering.step.detail
  const absent = ABOUT_ABSENCE.test(problem) ? firstAbsent(data, fields) : undefined
  const resource = absent && unobservedResource(data, absent)
  const failed = `The template fails: ${problem}`
  if (resource !== undefined) {
    const cause = `It reads the observed resource ${resource}, which cannot exist until the pipeline has succeeded once, so it fails on every reconcile`
    const guard = `Guard it: {{ with getComposedResource $ ${JSON.stringify(resource)} }}…{{ end }}`
    return { code: 'template-observed-too-early', message: sentences(failed, cause, guard) }
  }
  if (
    absent !== undefined &&
    /^(extra|required)Resources$/.test(String(absent[0])) &&
    valueAt(data, absent.slice(0, 2)) === undefined
  ) {
    const cause =
      'The first call has no extra resources, and must succeed before any are fetched. Guard this with {{ with }} or {{ range }}'
    return { code: 'template-failed', message: sentences(failed, cause) }
  }
  const { why, rewrite, fix } = (absent && absenceOf(rendering, absent)) ?? {}
  return {
    code: 'template-failed',
    message: sentences(failed, why, rewrite || fix ? undefined : hintFor(problem)),
    fix: rewrite ? editAction({ source, code }, `Write ${rewrite[1].trim()}`, ...rewrite) : fix,
  }
}

/** An action near a YAML error whose text is likely its cause. */
function culprit({ output }: TemplateFailure, rendering: Rendering): Pick<Remark, 'source' | 'message'> | undefined {
  const { detail } = rendering.step
  const lines = new LineIndex(detail.output)
  const line = lines.lineAt(output!.start)
  const near = detail.spansIn({
    start: lines.startOf(line - 1),
    end: Math.max(lines.startOf(line + 1) - 1, output!.end),
  })
  for (const span of near.filter(isActionSpan).toReversed()) {
    const [{ code, goType, source }, text] = [span.action, textOf(rendering, span)]
    if (goType.startsWith('map['))
      return { source, message: `${code} printed a whole map. Write $_ := before set, or pass it through toJson` }
    if (/\n\S/.test(text))
      return { source, message: `${code} printed several lines with no indentation. Pass it through nindent` }
    if (/: |^[*&%@`]/.test(text) && !/^["{[]|\n|^gotemplating/.test(text)) {
      return { source, message: `${code} printed ${showValue(text)}, which YAML takes for syntax. Add | quote` }
    }
  }
  return undefined
}

function unreadable(failure: TemplateFailure, rendering: Rendering): Explanation {
  const { output } = rendering.step.detail
  const lines = new LineIndex(output)
  const line = lines.lineAt(failure.output!.start)
  const text = output.slice(lines.startOf(line)).split('\n', 1)[0]!.trim()
  const [hint, cause] = [hintFor(failure.problem), culprit(failure, rendering)]
  const lead = `The output is not valid at its line ${line}, ${showValue(text)}: ${failure.problem}`
  return {
    code: 'template-output-yaml',
    message: sentences(lead, hint ?? cause?.message),
    source: hint ? undefined : cause?.source,
  }
}

function refused({ problem, at, output }: TemplateFailure, rendering: Rendering): Explanation {
  const value = valueAt(at!.document.value, at!.path)
  const wantsText =
    /expected string$|of type (string|v1\.ConditionStatus)$/.test(problem) && !isList(value) && !isMap(value)
  if (!wantsText) {
    const empty = value === null ? `Nothing was printed under ${at!.path.join('.')}, so leave the key out` : undefined
    return {
      code: 'template-document',
      message: sentences(`The function refuses a document: ${problem}`, hintFor(problem) ?? empty),
    }
  }
  const actions = rendering.step.detail.spansIn(output!).filter(isActionSpan)
  const text = textOf(rendering, output!)
  const reading = value === null ? 'null' : typeof value === 'boolean' ? 'a boolean' : 'a number'
  return {
    code: 'template-unquoted',
    message: sentences(
      `${text === '' ? 'Nothing' : text} was printed without quotes, so YAML read it as ${reading}`,
      `${nameField(at!)} must be a string: ${actions.length > 0 ? 'add | quote' : 'put it in quotes'}`,
    ),
    fix: quoteFix(rendering, { actions, range: output! }),
  }
}

function explain(failure: TemplateFailure, rendering: Rendering): Explanation {
  const { stage, problem } = failure
  switch (stage) {
    case 'parse':
      return syntax(failure)
    case 'execute':
      return execution(failure, rendering)
    case 'yaml':
      return unreadable(failure, rendering)
    case 'document':
      return refused(failure, rendering)
    case 'source':
      return {
        code: 'template-source',
        message: sentences(`The step has no template to run: ${problem}`, hintFor(problem)),
      }
    case 'limit':
      return {
        code: 'template-limit',
        message: sentences(`Patchbay stopped here: ${problem}`, 'Look for a loop or a recursion that runs away'),
      }
  }
}

/** The one error that ended a template, at the text that caused it. */
export function failures(rendering: Rendering): Remark[] {
  const { failure } = rendering.step.detail
  if (failure === undefined) return []
  const explanation = explain(failure, rendering)
  return [{ ...explanation, severity: 'error', source: explanation.source ?? failure.source }]
}
