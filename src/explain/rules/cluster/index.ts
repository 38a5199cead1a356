import type { Step } from '../../../trace/step.ts'
import type { Rule, RuleSet } from '../../rule.ts'
import { isInLastRound, readsAbsentStatus } from './last-round.ts'

function isRefusedOrPruned(step: Step): boolean {
  return step.kind === 'admission'
    ? step.detail.stage !== 'default'
    : step.kind === 'event' && step.outcome === 'failed'
}

function mayShowGap(step: Step): boolean {
  const isUnready = step.kind === 'conditions' && step.detail.resources.some(({ ready }) => !ready)
  return (isUnready || step.reads.some(readsAbsentStatus)) && isInLastRound(step)
}

export const rules: readonly Rule[] = []

export const lazy: readonly RuleSet[] = [
  { when: isRefusedOrPruned, load: () => import('./user-writes.ts') },
  { when: isRefusedOrPruned, load: () => import('./controller-writes.ts') },
  { when: mayShowGap, load: () => import('./gaps.ts') },
  {
    when: (step) => step.kind === 'request' && step.writes.length > 0 && isInLastRound(step),
    load: () => import('./restless.ts'),
  },
]
