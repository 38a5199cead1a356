import { cached } from '../../../go/cached.ts'
import { formatValue } from '../../../go/fmt/index.ts'
import type { Path } from '../../../go/path.ts'
import type { Observer } from '../../../go/template/execute.ts'
import type { Held } from '../../../go/template/lineage.ts'
import type { Action, Branch, Extent, Statement } from '../../../go/template/nodes.ts'
import { isTrue } from '../../../go/template/values.ts'
import { typeName } from '../../../go/typed.ts'
import type { ActionDetail, ActionSite, Evaluation, OutputRange, OutputSpan } from '../../../trace/kinds/templates.ts'
import type { Recorder } from '../../../trace/recorder.ts'
import type { SourceRange } from '../../../trace/source.ts'
import { preview } from './preview.ts'
import type { TemplateSource } from './source.ts'

/** How many runs of one action become steps. The output's spans cover every run. */
const MAX_RUNS_AS_STEPS = 20
const LONGEST_TITLE = 60

interface Site extends ActionSite {
  runs: number
  readonly steps: Recorder<'action'>[]
}

interface Span extends OutputSpan {
  /** Where its text or action starts in the template. */
  readonly offset: number
}

function titleOf(code: string): string {
  const line = code.slice(0, LONGEST_TITLE * 4).replace(/\s+/g, ' ')
  return line.length > LONGEST_TITLE ? `${line.slice(0, LONGEST_TITLE - 1)}…` : line
}

/** Where a statement ends, with all that it holds. */
function endOf(statement: Statement): number {
  const last = 'body' in statement ? (statement.otherwise.at(-1) ?? statement.body.at(-1)) : undefined
  return last === undefined ? statement.end : endOf(last)
}

/** Records one execution: a step for each action, and what printed each part of the output. */
export class Tracer implements Observer {
  output = ''
  readonly spans: Span[] = []
  private readonly sites = new Map<Extent, Site>()
  private last: Evaluation | undefined

  constructor(
    private readonly step: Recorder<'template'>,
    private readonly source: TemplateSource,
  ) {}

  private siteOf(extent: Extent): Site {
    return cached(this.sites, extent, () => {
      const code = this.source.text.slice(extent.start, extent.end)
      return { source: this.source.rangeOf(extent), code, runs: 0, steps: [] }
    })
  }

  evaluated(action: Action, held: Held, printed?: string): void {
    const site = this.siteOf(action)
    const run = ++site.runs
    if (run > MAX_RUNS_AS_STEPS && printed === undefined) return
    const notes = held.notes.map(({ kind, text, action: origin, reads }) => {
      const { source, code } = this.siteOf(origin)
      return { kind, text, source, code, fields: reads }
    })
    const { source, code } = site
    this.last = { source, code, goType: typeName(held.value), fields: held.reads, notes }
    if (run > MAX_RUNS_AS_STEPS) return
    const value = typeof held.value === 'number' ? formatValue(held.value) : preview(held.value)
    const detail = { ...this.last, kind: action.kind, value, run, runs: run }
    site.steps.push(this.begin('body' in action ? { ...detail, ...this.armsOf(action, held) } : detail))
  }

  private armsOf({ body, otherwise }: Branch, { value }: Held): Pick<ActionDetail, 'taken' | 'skipped'> {
    const [taken, skipped] = (isTrue(value) ? [body, otherwise] : [otherwise, body]).map(
      (arm) => arm[0] && this.source.rangeOf({ start: arm[0].start, end: endOf(arm.at(-1)!) }),
    )
    return { taken, skipped }
  }

  failed(action: Action, fields: readonly Path[], problem: string): void {
    const { source, code, runs } = this.siteOf(action)
    const detail = { source, code, fields, goType: '<nil>', notes: [], kind: action.kind, value: '' }
    this.begin({ ...detail, run: runs + 1, runs: runs + 1 }).end('failed', problem)
  }

  private begin(detail: Recorder<'action'>['detail']): Recorder<'action'> {
    const step = this.step.begin('action', titleOf(detail.code), detail, { source: detail.source })
    for (const field of detail.fields) {
      const read = this.step.detail.readOf(field)
      if (read !== undefined) step.read(read.place, read.document, read.path)
    }
    return step
  }

  wrote(statement: Statement, text: string): void {
    const start = this.output.length
    this.output += text
    const action = statement.kind === 'text' ? undefined : this.last
    const { source } = this.siteOf(statement)
    const step = this.step.trace.steps.length - 1
    this.spans.push({ start, end: this.output.length, source, action, step, offset: statement.start })
  }

  finish(): void {
    for (const { steps, runs } of this.sites.values()) {
      if (runs > 1) for (const step of steps) step.detail = { ...step.detail, runs }
    }
  }

  spansIn({ start, end }: OutputRange): Span[] {
    let [low, high] = [0, this.spans.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if (this.spans[middle]!.end < start) low = middle + 1
      else high = middle
    }
    const found: Span[] = []
    for (let span = this.spans[low]; span !== undefined && span.start <= end; span = this.spans[++low]) {
      if (start === end || span.start === span.end || (span.start < end && span.end > start)) found.push(span)
    }
    return found
  }

  sourceOf(range: OutputRange): SourceRange {
    const spans = this.spansIn(range)
    const printed = spans.find(({ action, start, end }) => action && end > start) ?? spans.find(({ action }) => action)
    if (printed !== undefined) return printed.source
    const span = spans.at(range.start === range.end ? -1 : 0)
    if (span === undefined) return this.source.rangeOf({ start: 0, end: 0 })
    const shift = span.offset - span.start
    return this.source.rangeOf({
      start: Math.max(range.start, span.start) + shift,
      end: Math.min(range.end, span.end) + shift,
    })
  }
}
