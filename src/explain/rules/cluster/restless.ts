import { changes, type Change } from '../../../go/diff.ts'
import { jsonEqual } from '../../../go/value.ts'
import { EXTERNAL_NAME } from '../../../kube/object.ts'
import { placeKey } from '../../../trace/place.ts'
import { spellPath, valueAt } from '../../../go/path.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import { enclosing, type Step, type Write } from '../../../trace/step.ts'
import { showValue } from '../../../trace/wording.ts'
import { sourceOf } from '../../origin.ts'
import type { Rule, Run } from '../../rule.ts'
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

/** Two writers that undo each other within a round, which leaves the state at its end the same. */
function* fightsOverFields({ trace, timeline }: Run): Iterable<Diagnostic> {
  const phase = phasesOf(trace).at(-1)
  const firstWrites = new Map<string, Write>()
  for (const step of phase?.detail.period === 1 ? lastRoundOf(phase, trace) : []) {
    const write = step.kind === 'request' && step.detail.subresource === undefined ? step.writes[0] : undefined
    if (write === undefined) continue
    const first = firstWrites.get(placeKey(write.place))
    if (first === undefined) firstWrites.set(placeKey(write.place), write)
    if (first === undefined || enclosing(first.step, 'apply') === undefined) continue
    const reverted = changes(first.before, first.after).filter(({ path, before }) =>
      jsonEqual(valueAt(write.after, path), before),
    )
    const { kind, name } = write.place.ref
    const renamed = reverted.find(({ path }) => path.at(-1) === EXTERNAL_NAME)
    if (renamed?.after !== undefined && enclosing(step, 'reconcile')?.detail.controller === 'managed') {
      yield {
        code: 'external-name-fought-over',
        severity: 'warning',
        message: `In every round the Composition sets the external name of ${kind} ${name} to ${showValue(renamed.after)}, and its provider puts back the ID that the cloud chose. A provider that restarts in between can lose the object. Set this annotation only to import by ID, and name a new one in forProvider.`,
        source: sourceOf(timeline, write.place, renamed.path, first.index + 1),
        step: first.step.id,
      }
    }
    const undone = reverted.find(({ path }) => path[0] === 'spec')
    if (undone === undefined) continue
    yield {
      code: 'field-fought-over',
      severity: 'info',
      message: `In every round the Composition undoes ${spellPath(undone.path)} of ${kind} ${name}, and ${enclosing(step, 'reconcile')?.detail.controller === 'managed' ? 'its provider' : 'another writer'} writes it again.${undone.path.some((key) => typeof key === 'number') ? ' A list is replaced whole, with whatever others have added to its items.' : ''}`,
      source: sourceOf(timeline, write.place, undone.path, first.index + 1),
      step: first.step.id,
    }
  }
}

/** Objects that keep changing with no help from the cloud, as when a patch feeds its own source. */
function restlessPhases(run: Run): Diagnostic[] {
  return phasesOf(run.trace).flatMap((phase) => ofPhase(phase, run) ?? [])
}

export const rules: readonly Rule[] = [restlessPhases, fightsOverFields]
