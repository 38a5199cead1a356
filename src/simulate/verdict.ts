import { conditionOf } from '../kube/conditions.ts'
import { refOf, type KubeObject } from '../kube/object.ts'
import type { Verdict } from '../trace/kinds/cluster.ts'
import type { Step } from '../trace/step.ts'
import { MAX_ROUNDS } from './scenario/scenario.ts'

/** The world at the start of a phase, or after one of its rounds. */
export interface Moment {
  /** How many of the phase's rounds had run. */
  readonly rounds: number
  readonly cloudWrites: number
}

export interface Judgement {
  readonly verdict: Verdict
  /** One sentence. */
  readonly reason: string
  readonly period?: number
}

export const NO_RECURRENCE: Judgement = { verdict: 'unsettled', reason: `No state recurred in ${MAX_ROUNDS} rounds.` }
export const INTERRUPTED: Judgement = { verdict: 'unsettled', reason: 'The next event came before a state recurred.' }

/** The verdict on a phase whose state at `first` has come back `now`, after `round`. */
export function judge(first: Moment, now: Moment, round: Step, objects: readonly KubeObject[]): Judgement {
  const period = now.rounds - first.rounds
  if (period > 1) return { verdict: 'looping', period, reason: `The same state comes back every ${period} rounds.` }
  if (now.cloudWrites > first.cloudWrites)
    return { verdict: 'looping', period, reason: 'Every round writes to the cloud again.' }
  const failed = round.children.find(({ kind, outcome }) => kind === 'reconcile' && outcome === 'failed')?.subject?.ref
  if (failed !== undefined)
    return { verdict: 'failing', period, reason: `${failed.kind} ${failed.name} fails in every round.` }
  const unsynced = objects.find((object) => conditionOf(object, 'Synced')?.status === 'False')
  if (unsynced === undefined) return { verdict: 'settled', period, reason: 'Another round would change nothing.' }
  const { kind, name } = refOf(unsynced)
  return { verdict: 'failing', period, reason: `${kind} ${name} stays Synced=False.` }
}
