import { valueAt } from '../../../go/path.ts'
import type { Step } from '../../../trace/step.ts'
import type { Rule, RuleSet } from '../../rule.ts'

const UNEVENTFUL = new Set([undefined, 'created', 'late-initialized', 'observed', 'waiting', 'quiet'])

/** Whether a step shows more than resources that are created under the default policies, and then left alone. */
function isEventful(step: Step): boolean {
  switch (step.kind) {
    case 'seed':
    case 'state-function':
    case 'references':
      return true
    case 'phase':
      return step.detail.index > 0
    case 'reconcile':
      return !UNEVENTFUL.has(step.detail.summary)
    case 'connect':
      return ['managementPolicies', 'initProvider'].some((key) => valueAt(step.reads[0]?.document, ['spec', key]))
    default:
      return false
  }
}

export const rules: readonly Rule[] = []

export const lazy: readonly RuleSet[] = [
  { when: isEventful, load: () => import('./hazards.ts') },
  {
    when: (step) => step.kind === 'phase' && (step.detail.verdict === 'failing' || step.detail.verdict === 'looping'),
    load: () => import('./trouble.ts'),
  },
]
