import { valueAt } from '../../../go/path.ts'
import { enclosing, lastIdOf, type Read, type Step, type Trace } from '../../../trace/step.ts'

export function phasesOf(trace: Trace): Step<'phase'>[] {
  return trace.steps[0]?.children.filter((step) => step.kind === 'phase') ?? []
}

/** The steps of a phase's last round, which shows what did not resolve. None if the phase was cut short. */
export function lastRoundOf(phase: Step<'phase'> | undefined, trace: Trace): readonly Step[] {
  const round = phase?.children.at(-1)
  if (round?.kind !== 'round' || phase?.detail.interrupted) return []
  return trace.steps.slice(round.id, lastIdOf(round) + 1)
}

export function isInLastRound(step: Step): boolean {
  const round = enclosing(step, 'round')
  return round !== undefined && round === round.parent?.children.at(-1)
}

/** Whether a read found an object in the cluster, but not the status field that it asked for. */
export function readsAbsentStatus({ place, document, path }: Read): boolean {
  const isStatus = place.store === 'cluster' && path.length > 1 && path[0] === 'status' && path[1] !== 'conditions'
  return isStatus && document !== undefined && valueAt(document, path) === undefined
}
