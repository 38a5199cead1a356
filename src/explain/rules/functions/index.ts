import type { Rule, RuleSet } from '../../rule.ts'
import { lostReadiness, scaledToZero } from './readiness.ts'

export const rules: readonly Rule[] = [lostReadiness, scaledToZero]

export const lazy: readonly RuleSet[] = [
  { when: (step) => step.kind === 'rule' && step.detail.type === 'hold', load: () => import('./sequences.ts') },
  {
    when: (step) => step.kind === 'rule' && (step.detail.type === 'context' || step.detail.type === 'filter'),
    load: () => import('./removals.ts'),
  },
]
