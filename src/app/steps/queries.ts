import { anchorOf, type StepAnchor } from '../../explain/anchor.ts'
import { effectsOf } from '../../explain/effects.ts'
import { placeLabel } from '../../explain/place-label.ts'
import { rosterOf } from '../../explain/roster.ts'
import { endingOrder, stopsOf, type Stride } from '../../explain/stops.ts'
import { changes } from '../../go/diff.ts'
import { spellPath, valueAt } from '../../go/path.ts'
import type { SourceRange } from '../../trace/source.ts'
import { enclosing, type Fidelity, type Outcome, type Step, type StepKind } from '../../trace/step.ts'
import { stepOf, type Session } from '../worker/session.ts'
import { diffLines, shownValue, type ShownDiff, type ShownValue } from './shown.ts'

/** A diff of this many documents is as much as anyone reads. */
const MOST_DIFFS = 30

export interface Track {
  readonly stops: Uint32Array
  /** The stops of the coarsest stride. */
  readonly rounds: Uint32Array
  readonly order: Uint32Array
}

function idsOf(steps: readonly Step[]): Uint32Array {
  return Uint32Array.from(steps, ({ id }) => id)
}

export function track({ run }: Session, { stride, changesOnly }: { stride: Stride; changesOnly: boolean }): Track {
  return {
    stops: idsOf(stopsOf(run, stride, changesOnly)),
    rounds: idsOf(stopsOf(run, 'round', changesOnly)),
    order: endingOrder(run),
  }
}

export interface Located {
  readonly anchor: StepAnchor | undefined
  readonly resource: string | undefined
  readonly source: SourceRange | undefined
}

export function locate(session: Session, id: number): Located {
  const step = stepOf(session, id)
  return {
    anchor: step.parent && anchorOf(session.run.trace, step),
    resource: rosterOf(session.run).at(step.subject)?.id,
    source: lineage(step).findLast(({ source }) => source !== undefined)?.source,
  }
}

/** From below the root down to the step. */
function lineage(step: Step): Step[] {
  return step.parent === undefined ? [] : [...lineage(step.parent), step]
}

export interface StepHead {
  readonly id: number
  readonly kind: StepKind
  readonly title: string
  readonly outcome: Outcome
}

function headOf({ id, kind, title, outcome }: Step): StepHead {
  return { id, kind, title, outcome }
}

export interface StepView extends StepHead {
  readonly trail: readonly StepHead[]
  readonly children: readonly StepHead[]
  readonly fidelity: Fidelity
  /** Whether it is a pipeline step's function call, or a part of one. */
  readonly inCall: boolean
  readonly message: string | undefined
  /** What the step took in and gave out. */
  readonly values: readonly { readonly verb: string; readonly what: string; readonly value?: ShownValue }[]
  readonly diffs: readonly ShownDiff[]
  readonly moreDiffs: number
}

export function describe(session: Session, id: number): StepView {
  const step = stepOf(session, id)
  const effects = step.parent === undefined ? [] : effectsOf(session.run, step)
  const hasPhases = session.run.trace.steps[0]!.children.length > 1
  const children = step.parent === undefined && !hasPhases ? (step.children[0]?.children ?? []) : step.children
  return {
    ...headOf(step),
    trail: lineage(step)
      .filter((above) => hasPhases || above.kind !== 'phase' || above === step)
      .map(headOf),
    children: children.map(headOf),
    fidelity: step.fidelity,
    inCall: enclosing(step, 'function') !== undefined,
    message: step.message,
    values: valuesOf(session, step),
    diffs: effects.slice(0, MOST_DIFFS).map(({ place, before, after }) => ({
      place: placeLabel(session.run, place),
      change: before === undefined ? 'created' : after === undefined ? 'deleted' : 'changed',
      lines: diffLines(changes(before, after)),
    })),
    moreDiffs: Math.max(effects.length - MOST_DIFFS, 0),
  }
}

function valuesOf({ run }: Session, step: Step): StepView['values'] {
  if (step.kind === 'transform') {
    const { input, output } = step.detail
    const taken = { verb: 'Input', what: '', value: shownValue(input) }
    return output === undefined ? [taken] : [taken, { verb: 'Output', what: '', value: shownValue(output) }]
  }
  const reads = step.reads.map(({ place, document, path }) => ({
    verb: 'Read',
    ...(path.length === 0
      ? { what: placeLabel(run, place) }
      : { what: `${spellPath(path)} of ${placeLabel(run, place)}`, value: shownValue(valueAt(document, path)) }),
  }))
  const writes = step.writes.flatMap(({ place, after, paths = [] }) =>
    paths.map((path) => ({
      verb: 'Wrote',
      what: `${spellPath(path)} of ${placeLabel(run, place)}`,
      value: shownValue(valueAt(after, path)),
    })),
  )
  const printed = step.kind === 'action' ? { text: step.detail.value, type: step.detail.goType } : undefined
  return [...reads, ...writes, ...(printed ? [{ verb: 'Value', what: '', value: printed }] : [])]
}
