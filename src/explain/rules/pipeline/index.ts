import { namespaceOf } from '../../../kube/object.ts'
import { placeKey } from '../../../trace/place.ts'
import { enclosing, type Step } from '../../../trace/step.ts'
import type { Rule, RuleSet } from '../../rule.ts'
import { invalidPipelines, otherVersions } from './declarations.ts'

export const rules: readonly Rule[] = [otherVersions, invalidPipelines]

function failsToCompose({ kind, outcome, detail }: Step): boolean {
  return kind === 'reconcile' && outcome === 'failed' && ['composite', 'claim'].includes(detail.controller)
}

function isGap({ kind, outcome, fidelity }: Step): boolean {
  return kind === 'function' && (outcome === 'not-run' || fidelity === 'supplied')
}

function mayWarn({ kind, detail, children, writes: [write] }: Step): boolean {
  if (kind === 'function') return detail.response?.results?.some(({ severity }) => severity === 'Warning') === true
  if (kind === 'require') return detail.found === 0
  if (kind === 'select') return (detail.candidates?.length ?? 0) > 1
  if (kind === 'reconcile') {
    const applied = children.flatMap((child) =>
      child.kind === 'apply' && child.subject ? placeKey(child.subject) : [],
    )
    return new Set(applied).size < applied.length
  }
  return kind === 'adopt' && write?.before !== undefined && namespaceOf(write.before) !== undefined
}

function endsUnready(step: Step): boolean {
  if (step.kind !== 'conditions' || step.detail.resources.every(({ ready }) => ready)) return false
  const round = enclosing(step, 'round')
  return round === undefined || round === round.parent?.children.findLast(({ kind }) => kind === 'round')
}

export const lazy: readonly RuleSet[] = [
  { when: failsToCompose, load: () => import('./failures.ts') },
  { when: isGap, load: () => import('./gaps.ts') },
  { when: mayWarn, load: () => import('./warnings.ts') },
  { when: endsUnready, load: () => import('./readiness.ts') },
]
