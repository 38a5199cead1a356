import type { Verdict } from '../trace/kinds/cluster.ts'
import type { ManagedSummary } from '../trace/kinds/provider.ts'
import { stepsOfKind, type Step } from '../trace/step.ts'
import { effectsOf } from './effects.ts'
import { rosterOf, type Member } from './roster.ts'
import type { Run } from './rule.ts'

/** What became of one resource in one round or event, in a word. */
export type Happening = ManagedSummary | 'applied' | 'composed' | 'held' | 'changed' | 'removed' | 'not-run'

export interface Cell {
  readonly happening: Happening
  readonly step: number
  readonly message: string | undefined
}

export interface Column {
  /** A round, or the last of the events that open a phase. */
  readonly step: number
  /** The first step that belongs to it. */
  readonly firstStep: number
  /** Undefined for events. */
  readonly round: number | undefined
  readonly title: string
  /** By the id of a `Member`. */
  readonly cells: ReadonlyMap<string, Cell>
  readonly quiet: boolean
  /** Whether it is one of the rounds that repeat for ever. */
  readonly inLoop: boolean
}

export interface GridPhase {
  readonly step: number
  readonly title: string
  readonly verdict: Verdict
  readonly message: string | undefined
  readonly columns: readonly Column[]
}

/** Where several things happened to a resource in one round, its cell tells of the first of these. */
const PRECEDENCE: readonly Happening[] = [
  'failed',
  'not-run',
  'created',
  'updated',
  'deleted',
  'orphaned',
  'released',
  'removed',
  'late-initialized',
  'drifted',
  'held',
  'paused',
  'waiting',
  'composed',
  'observed',
  'applied',
  'changed',
  'quiet',
]

function happeningOf(run: Run, step: Step): Happening | undefined {
  if (step.kind === 'function') return step.outcome === 'not-run' ? 'not-run' : undefined
  if (!['reconcile', 'resource', 'apply', 'event', 'operation'].includes(step.kind)) return undefined
  if (step.outcome === 'failed') return 'failed'
  if (step.kind === 'resource') return step.outcome === 'waiting' ? 'held' : undefined
  if (step.kind === 'reconcile' && step.detail.summary !== undefined) return step.detail.summary
  if (effectsOf(run, step).length === 0) return step.kind === 'reconcile' ? 'quiet' : undefined
  if (step.kind === 'reconcile') return step.detail.controller === 'composite' ? 'composed' : 'changed'
  return step.kind === 'apply' || (step.kind === 'event' && step.detail.type === 'apply') ? 'applied' : 'changed'
}

function cellsOf(run: Run, tops: readonly Step[]): Map<string, Cell> {
  const roster = rosterOf(run)
  const cells = new Map<string, Cell>()
  function offer(member: Member | undefined, happening: Happening | undefined, { id, message }: Step): void {
    if (member === undefined || happening === undefined) return
    const old = cells.get(member.id)
    if (old === undefined || PRECEDENCE.indexOf(happening) < PRECEDENCE.indexOf(old.happening)) {
      cells.set(member.id, { happening, step: id, message })
    }
  }
  function visit(step: Step): void {
    const happening = happeningOf(run, step)
    if (happening !== undefined) offer(roster.at(step.subject), happening, step)
    for (const { place, after } of step.writes) {
      if (place.store === 'cluster' && after === undefined) offer(roster.at(place), 'removed', step)
    }
    step.children.forEach(visit)
  }
  tops.forEach(visit)
  return cells
}

function columnOf(run: Run, tops: readonly Step[], title: string, inLoop: boolean): Column {
  const last = tops.at(-1)!
  const cells = cellsOf(run, tops)
  const round = last.kind === 'round' ? last.detail.number : undefined
  const quiet = round !== undefined && !inLoop && [...cells.values()].every(({ happening }) => happening === 'quiet')
  return { step: last.id, firstStep: tops[0]!.id, round, title, cells, quiet, inLoop }
}

/** A simulation as a table for each phase: what happened to each resource in each round. */
export function gridOf(run: Run): GridPhase[] {
  return stepsOfKind(run.trace, 'phase').map(({ id, title, message, detail, children }) => {
    const { verdict = 'unsettled', period = 1 } = detail
    const events = children.filter(({ kind }) => kind !== 'round')
    const rounds = children.filter(({ kind }) => kind === 'round')
    const loopStart = verdict === 'looping' ? rounds.length - period : Infinity
    const columns = [
      ...(events.length > 0 ? [columnOf(run, events, title, false)] : []),
      ...rounds.map((round, index) => columnOf(run, [round], round.title, index >= loopStart)),
    ]
    return { step: id, title, verdict, message, columns }
  })
}
