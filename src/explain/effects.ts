import { jsonEqual, type ValueMap } from '../go/value.ts'
import { withoutBookkeeping } from '../kube/object.ts'
import { placeKey, type Place, type StoreName } from '../trace/place.ts'
import type { Step } from '../trace/step.ts'
import type { Run } from './rule.ts'

/** What became of one document over a step and all its children. */
export interface Effect {
  readonly place: Place
  readonly before: ValueMap | undefined
  readonly after: ValueMap | undefined
}

/** The stores that outlast a reconcile. The others are made anew in each. */
const LASTING = new Set<StoreName>(['cluster', 'config', 'state', 'cloud'])

const SPANS_RECONCILES = new Set<Step['kind']>(['run', 'phase', 'round', 'reconcile'])

/** The documents that a step left changed. A reconcile, and anything larger, counts only those that outlast it. */
export function effectsOf({ trace, timeline }: Run, step: Step): Effect[] {
  const effects = new Map<string, Effect>()
  for (const { place, before, after } of trace.writes.slice(step.start, timeline.after(step))) {
    if (SPANS_RECONCILES.has(step.kind) && !LASTING.has(place.store)) continue
    const key = placeKey(place)
    effects.set(key, { place, before: effects.has(key) ? effects.get(key)!.before : before, after })
  }
  return [...effects.values()].map(shown).filter(({ before, after }) => !jsonEqual(before, after))
}

function shown({ place, before, after }: Effect): Effect {
  if (place.store !== 'cluster') return { place, before, after }
  return { place, before: before && withoutBookkeeping(before), after: after && withoutBookkeeping(after) }
}
