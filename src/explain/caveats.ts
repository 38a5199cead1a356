import { cached } from '../go/cached.ts'
import type { Step, Trace } from '../trace/step.ts'

/** A reason why a verdict is not the whole story: a run can settle with its XR refused, or its functions not run. */
export interface Caveat {
  readonly kind: 'refused' | 'not-run' | 'supplied'
  /** How many writes of the user's, or how many pipeline steps. */
  readonly count: number
  /** The id of the first step concerned. */
  readonly step: number
}

function kindOf({ kind, outcome, fidelity }: Step): Caveat['kind'] | undefined {
  if (kind === 'event') return outcome === 'failed' ? 'refused' : undefined
  if (kind !== 'function') return undefined
  if (outcome === 'not-run') return 'not-run'
  return fidelity === 'supplied' ? 'supplied' : undefined
}

export function caveatsOf(trace: Trace): Caveat[] {
  const found = new Map<Caveat['kind'], { readonly step: number; readonly places: Set<string> }>()
  for (const step of trace.steps) {
    const kind = kindOf(step)
    if (kind === undefined) continue
    const entry = cached(found, kind, () => ({ step: step.id, places: new Set<string>() }))
    // A pipeline step runs in every round, so its lines stand for it.
    entry.places.add(`${step.source?.file}:${step.source?.start}`)
  }
  return Array.from(found, ([kind, { step, places }]) => ({ kind, count: places.size, step }))
}
