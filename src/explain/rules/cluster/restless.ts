import { changes, type Change } from '../../../go/diff.ts'
import { spellPath } from '../../../go/path.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import type { Step, Write } from '../../../trace/step.ts'
import { showValue } from '../../../trace/wording.ts'
import { sourceOf } from '../../origin.ts'
import type { Run } from '../../rule.ts'
import { lastRoundOf, phasesOf } from './last-round.ts'

const BOOKKEEPING =
  /^(resourceVersion|generation|observedGeneration|lastTransitionTime|lastPublishedTime|resourceRefs|conditions)$/

function firstChange(writes: readonly Write[]): [Write, Change] | undefined {
  for (const write of writes) {
    const change = changes(write.before, write.after).find(
      ({ path }) => !path.some((key) => BOOKKEEPING.test(String(key))),
    )
    if (change !== undefined) return [write, change]
  }
  return undefined
}

function describe({ place: { ref } }: Write, { path, before, after }: Change): string {
  if (path.length === 0) return `${ref.kind} ${ref.name} was ${after === undefined ? 'deleted' : 'created'}`
  const [from, to] = [before, after].map((value) => (value === undefined ? 'nothing' : showValue(value)))
  return `${spellPath(path)} of ${ref.kind} ${ref.name} went from ${from} to ${to}`
}

function ofPhase(phase: Step<'phase'>, run: Run): Diagnostic | undefined {
  const { verdict, period = 1, interrupted } = phase.detail
  if (interrupted || (verdict !== 'unsettled' && verdict !== 'looping')) return undefined
  const cycle = run.trace.writes.slice(phase.children.at(-period)?.start, run.timeline.after(phase))
  // A loop through the cloud has findings of its own.
  if (verdict === 'looping' && cycle.some(({ place }) => place.store === 'cloud')) return undefined
  const writes = lastRoundOf(phase, run.trace).flatMap((step) =>
    step.writes.filter(({ place }) => place.store === 'cluster'),
  )
  const [write, change] = firstChange(writes) ?? []
  const last = write && change ? ` In the last round, ${describe(write, change)}.` : ''
  return {
    code: 'never-settles',
    severity: 'error',
    message: `The cluster never comes to rest. ${phase.message}${last}`,
    source: write && change && sourceOf(run.timeline, write.place, change.path, write.index + 1),
    step: (write?.step ?? phase).id,
  }
}

/** Objects that keep changing with no help from the cloud, as when a patch feeds its own source. */
export function restlessPhases(run: Run): Diagnostic[] {
  return phasesOf(run.trace).flatMap((phase) => ofPhase(phase, run) ?? [])
}
