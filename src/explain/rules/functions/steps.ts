import type { RuleDetail } from '../../../trace/kinds/functions.ts'
import { enclosing, stepsOfKind, type Step, type Trace } from '../../../trace/step.ts'

export interface Found<Type extends RuleDetail['type']> {
  readonly step: Step
  readonly detail: Extract<RuleDetail, { readonly type: Type }>
  /** The call of the function that the step is part of. */
  readonly call: Step<'function'>
}

export function* ruleSteps<Type extends RuleDetail['type']>(trace: Trace, type: Type): Generator<Found<Type>> {
  for (const step of stepsOfKind(trace, 'rule')) {
    const call = step.detail.type === type ? enclosing(step, 'function') : undefined
    if (call !== undefined) yield { step, detail: step.detail as Found<Type>['detail'], call }
  }
}

/** The calls of the pipeline steps after this one, in the same reconcile. */
export function callsAfter(call: Step<'function'>): Step<'function'>[] {
  const calls = (call.parent?.children ?? []).filter((step) => step.kind === 'function')
  return calls.filter(({ id, detail }) => id > call.id && detail.step !== call.detail.step)
}
