import { placeKey } from '../../../trace/place.ts'
import { enclosing, stepsOfKind, type Step, type StepKind, type Trace } from '../../../trace/step.ts'

const found = new WeakMap<Trace, Step<'reconcile'>[]>()

/** The last reconcile of each XR and claim in each phase. What went wrong only before it has resolved itself. */
export function lastReconciles(trace: Trace): readonly Step<'reconcile'>[] {
  let reconciles = found.get(trace)
  if (reconciles === undefined) {
    const last = new Map<string, Step<'reconcile'>>()
    for (const step of stepsOfKind(trace, 'reconcile')) {
      const { controller } = step.detail
      if (step.subject === undefined || (controller !== 'composite' && controller !== 'claim')) continue
      last.set(`${enclosing(step, 'phase')?.id} ${placeKey(step.subject)}`, step)
    }
    found.set(trace, (reconciles = [...last.values()]))
  }
  return reconciles
}

export function childrenOfKind<Kind extends StepKind>(step: Step, kind: Kind): Step<Kind>[] {
  return step.children.filter((child) => child.kind === kind) as Step<Kind>[]
}

/** The calls of a reconcile whose responses counted. */
export function finalCalls(reconcile: Step): Step<'function'>[] {
  return childrenOfKind(reconcile, 'function').filter(({ detail }) => !detail.superseded)
}
