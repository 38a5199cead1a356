import { rosterOf, type Member } from '../../explain/roster.ts'
import type { Run } from '../../explain/rule.ts'
import { cached } from '../../go/cached.ts'
import { jsonEqual } from '../../go/value.ts'
import { enclosing, lastIdOf, type Step } from '../../trace/step.ts'

// What the provider has done for each resource up to a step. This runs in the worker.

export interface History {
  /** Its latest pass, and in that the making of the arguments, unless the pass stopped short of it. */
  reconcile?: Step
  connect?: Step | undefined
  refresh?: Step
  plan?: Step<'plan'>
  validation?: Step<'validate-config'> | undefined
  /** Over the whole run, each plan that differs from the one before it. */
  readonly plans: Step<'plan'>[]
}

function isNews({ detail: { plan } }: Step<'plan'>, previous: Step<'plan'> | undefined): boolean {
  if (plan.action !== previous?.detail.plan.action) return true
  return plan.action !== 'no-op' && !jsonEqual(plan.planned, previous.detail.plan.planned)
}

export function historiesAt(run: Run, selected: Step): Map<Member | undefined, History> {
  const [roster, last] = [rosterOf(run), lastIdOf(selected)]
  const histories = new Map<Member | undefined, History>()
  for (const step of run.trace.steps) {
    if (enclosing(step, 'reconcile')?.detail.controller !== 'managed') continue
    const member = roster.at(step.subject)
    const history = cached(histories, member, () => ({ plans: [] }))
    if (step.kind === 'plan' && isNews(step, history.plans.at(-1))) history.plans.push(step)
    if (step.id > last) continue
    if (step.kind === 'reconcile') {
      history.reconcile = step
      history.connect = step.children.find(({ kind }) => kind === 'connect')
      history.validation = undefined
    } else if (step.kind === 'refresh') history.refresh = step
    else if (step.kind === 'plan') history.plan = step
    else if (step.kind === 'validate-config') history.validation = step
  }
  return histories
}
