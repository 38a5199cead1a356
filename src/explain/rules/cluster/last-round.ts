import type { Step, Trace } from '../../../trace/step.ts'

export function phasesOf(trace: Trace): Step<'phase'>[] {
  return trace.steps[0]?.children.filter((step) => step.kind === 'phase') ?? []
}

/** The steps of a phase's last round, which shows what did not resolve. None if the phase was cut short. */
export function lastRoundOf(phase: Step<'phase'> | undefined, trace: Trace): readonly Step[] {
  const round = phase?.children.at(-1)
  if (round?.kind !== 'round' || phase?.detail.interrupted) return []
  let last: Step = round
  while (last.children.length > 0) last = last.children.at(-1)!
  return trace.steps.slice(round.id, last.id + 1)
}
