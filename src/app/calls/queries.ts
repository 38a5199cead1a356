import { dataOf } from '../../compose/functions/go-templating/request.ts'
import { functionOutputDocument, type FunctionOutput } from '../../compose/supplied/document.ts'
import { recipeFor, type Recipe } from '../../compose/supplied/recipe.ts'
import type { Settings } from '../../engine/settings.ts'
import { mapAt } from '../../go/path.ts'
import { compact, type Value } from '../../go/value.ts'
import { appendDocument } from '../../kube/yaml/edit.ts'
import type { FunctionDetail } from '../../trace/kinds/composite.ts'
import type { OutputRange, TemplateDetail } from '../../trace/kinds/templates.ts'
import type { SourceRange } from '../../trace/source.ts'
import { enclosing, type Step } from '../../trace/step.ts'
import type { File } from '../../workspace/workspace.ts'
import type { Proposal } from '../state/propose.ts'
import { yamlLines } from '../steps/shown.ts'
import type { CodeLine } from '../ui/Code.tsx'
import { proposeFor } from '../worker/propose.ts'
import { stepOf, type Session } from '../worker/session.ts'

const OUTPUT_FILE = 'function-output.yaml'

export type Part = 'request' | 'response' | 'rendered'

export interface CallLine extends CodeLine {
  /** The template text that printed it. */
  readonly source?: SourceRange
}

function callOf(session: Session, step: number): Step<'function'> | undefined {
  return enclosing(stepOf(session, step), 'function')
}

function templateOf(call: Step | undefined): TemplateDetail | undefined {
  return call?.children.find((child) => child.kind === 'template')?.detail
}

/** What there is to see of the function call that a step belongs to. */
export function parts(
  session: Session,
  step: number,
): { parts: Part[]; notRun: boolean; failedAt: number | undefined } {
  const call = callOf(session, step)
  const template = templateOf(call)
  const failedAt = template?.failure?.output?.start
  return {
    parts: ['request' as const, call?.detail.response && 'response', template && 'rendered'].filter(
      (part): part is Part => !!part,
    ),
    notRun: call?.fidelity === 'not-run' || call?.outcome === 'not-run' || call?.fidelity === 'supplied',
    failedAt: failedAt === undefined ? undefined : template!.output.slice(0, failedAt).split('\n').length,
  }
}

/** Maps become objects, and what is undefined or an empty list goes, as in protobuf's JSON. */
function asJson(item: unknown): Value | undefined {
  if (Array.isArray(item)) return item.length > 0 ? item.map((each) => asJson(each) ?? null) : undefined
  if (typeof item !== 'object' || item === null) return item as Value | undefined
  const entries: [string, unknown][] = item instanceof Map ? [...item] : Object.entries(item)
  return compact(Object.fromEntries(entries.map(([key, value]) => [key, asJson(value)])))
}

function responseOf({ request, response }: FunctionDetail): Value {
  if (response === undefined) return {}
  const { desired, context, ...rest } = response
  return compact({ ...mapAt(asJson(rest)), desired: dataOf({ ...request, desired }).desired, context })
}

function overlaps(line: OutputRange, range: OutputRange | undefined): boolean {
  return range !== undefined && range.start <= line.end && Math.max(range.end - 1, range.start) >= line.start
}

/** The lines that the selected step printed are marked, and so is the line of a YAML error. */
function renderedLines({ output, failure, spansIn, sourceOf }: TemplateDetail, selected: Step): CodeLine[] {
  let start = 0
  return output.split('\n').map((text): CallLine => {
    const line = { start, end: start + text.length }
    start = line.end + 1
    const printed =
      selected.kind === 'action' && spansIn(line).some(({ source }) => source.start === selected.detail.source.start)
    const mark = overlaps(line, failure?.output) ? 'faulty' : printed ? 'linked' : undefined
    const indent = Math.max(text.search(/\S/), 0)
    return { text, mark, source: sourceOf({ start: line.start + indent, end: line.end }) }
  })
}

export function lines(session: Session, { step, part }: { step: number; part: Part }): CallLine[] {
  const call = callOf(session, step)
  if (call === undefined) return []
  if (part !== 'rendered') return yamlLines(part === 'request' ? dataOf(call.detail.request) : responseOf(call.detail))
  const template = templateOf(call)
  return template === undefined ? [] : renderedLines(template, stepOf(session, step))
}

export function recipe(session: Session, step: number): Recipe | undefined {
  const call = callOf(session, step)
  return call && recipeFor(call, session.run.workspace)
}

export function supply(
  _settings: Settings,
  { files, output }: { files: readonly File[]; output: FunctionOutput },
): Promise<Proposal> {
  const file = files.find(({ name }) => name === OUTPUT_FILE) ?? { name: OUTPUT_FILE, text: '' }
  return proposeFor(files, () => appendDocument(file, functionOutputDocument(output)))
}
