import { groupBy } from '../../go/group-by.ts'
import type { SourceRange } from '../../trace/source.ts'
import { lastIdOf, stepsOfKind, type Step } from '../../trace/step.ts'
import type { Run } from '../rule.ts'

/** What the editor shows beside an action. It is plain data. */
export interface ActionValue {
  readonly source: SourceRange
  /** One short line: the value, or the first few values of an action that ran more than once. */
  readonly text: string
  readonly failed: boolean
  /** The id of the step to jump to. */
  readonly step: number
}

const MOST_VALUES = 3

function summary(runs: readonly Step<'action'>[], selected: Step): ActionValue {
  const shown = runs.find((run) => run === selected || run.outcome === 'failed')
  const { id, outcome, message, detail } = shown ?? runs[0]!
  const values = [...new Set((shown ? [shown] : runs).map((run) => run.detail.value))]
  const listed = values.length > MOST_VALUES ? [...values.slice(0, MOST_VALUES), '…'] : values
  const count = detail.runs === 1 ? '' : shown ? ` (${detail.run} of ${detail.runs})` : ` (${detail.runs} times)`
  const failed = outcome === 'failed'
  return { source: detail.source, text: failed ? (message ?? '') : listed.join(', ') + count, failed, step: id }
}

/** A value for each action that ran, from the last execution of each template at or before a step. */
export function actionValuesAt({ trace }: Run, selected: Step): ActionValue[] {
  const end = lastIdOf(selected)
  const begun = stepsOfKind(trace, 'template').filter(({ id }) => id <= end)
  const latest = new Map(begun.map((step) => [`${step.source?.start} ${step.source?.file}`, step]))
  return [...latest.values()].flatMap(({ children }) => {
    const actions = children.filter((child) => child.kind === 'action')
    const byText = groupBy(actions, ({ detail: { source } }) => `${source.start} ${source.file}`)
    return [...byText.values()].map((runs) => summary(runs, selected))
  })
}
