import { cached } from '../../../go/cached.ts'
import { placeKey } from '../../../trace/place.ts'
import { childrenOfKind, enclosing, stepsOfKind, type Step, type Trace } from '../../../trace/step.ts'

const found = new WeakMap<Trace, Step<'reconcile'>[]>()

/** The last reconcile of each XR and claim in each phase. What went wrong only before it has resolved itself. */
export function lastReconciles(trace: Trace): readonly Step<'reconcile'>[] {
  return cached(found, trace, () => {
    const last = new Map<string, Step<'reconcile'>>()
    for (const step of stepsOfKind(trace, 'reconcile')) {
      const { controller } = step.detail
      if (step.subject === undefined || (controller !== 'composite' && controller !== 'claim')) continue
      last.set(`${enclosing(step, 'phase')?.id} ${placeKey(step.subject)}`, step)
    }
    return [...last.values()]
  })
}

/** The calls of a reconcile whose responses counted. */
export function finalCalls(reconcile: Step): Step<'function'>[] {
  return childrenOfKind(reconcile, 'function').filter(({ detail }) => !detail.superseded)
}
