import type { Step, StepKind } from '../trace/step.ts'
import { effectsOf } from './effects.ts'
import type { Run } from './rule.ts'

/** How far one press of the step bar goes, from coarse to fine. */
export const STRIDES = ['round', 'resource', 'patch', 'transform'] as const

export type Stride = (typeof STRIDES)[number]

const RESOURCE_LEVEL = new Set<StepKind>(['reconcile', 'function', 'resource', 'document'])

function isReached(step: Step, stride: Stride): boolean {
  if (stride === 'transform' || step.kind === 'phase' || step.parent?.kind === 'phase') return true
  if (stride === 'patch') return step.kind !== 'transform'
  return stride === 'resource' && RESOURCE_LEVEL.has(step.kind)
}

function isTrouble({ outcome }: Step): boolean {
  return outcome === 'failed' || outcome === 'not-run'
}

/**
 * The steps at which the step bar halts, in the order that they end, so that time only runs forward. A step that only
 * groups others is passed over. The run itself comes last.
 */
export function stopsOf(run: Run, stride: Stride, changesOnly: boolean): Step[] {
  const stops: Step[] = []
  function visit(step: Step): void {
    const counts = !changesOnly || isTrouble(step) || effectsOf(run, step).length > 0
    if (!counts && step.kind !== 'phase') return
    const reached = step.children.filter((child) => isReached(child, stride))
    reached.forEach(visit)
    const endsWithMore = run.timeline.after(step) > (reached.length > 0 ? run.timeline.after(reached.at(-1)!) : -1)
    if (counts && (endsWithMore || step.kind === 'patch' || isTrouble(step))) stops.push(step)
  }
  const root = run.trace.steps[0]!
  root.children.forEach(visit)
  return [...stops, root]
}

/** For each step's id, its position among all steps in the order that they end. */
export function endingOrder({ trace }: Run): Uint32Array {
  const order = new Uint32Array(trace.steps.length)
  let next = 0
  function visit(step: Step): void {
    step.children.forEach(visit)
    order[step.id] = next++
  }
  visit(trace.steps[0]!)
  return order
}
