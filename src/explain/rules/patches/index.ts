import { stringAt, valueAt } from '../../../go/path.ts'
import { enclosing, type Step } from '../../../trace/step.ts'
import type { Rule, RuleSet } from '../../rule.ts'
import { overPasses } from './finding.ts'
import { rules as targetRules } from './targets.ts'
import { retypedScalars } from './yaml-types.ts'

export const rules: readonly Rule[] = [...targetRules, overPasses(retypedScalars)]

/** Whether a patch still lacks its source when its phase ends. */
function staysAbsent(step: Step): step is Step<'patch'> {
  if (step.kind !== 'patch' || step.detail.missing === undefined) return false
  const round = enclosing(step, 'round')
  return round === undefined || round.parent?.children.at(-1) === round
}

function mayLose(step: Step): boolean {
  const write = step.kind === 'patch' ? step.writes[0] : undefined
  const path = write?.paths?.[0] ?? []
  if (write === undefined || write.place.store === 'environment') return false
  return valueAt(write.before, path) !== undefined || (write.place.resource === undefined && path[0] !== 'status')
}

function mayMisprint(step: Step): boolean {
  if (step.kind === 'patch') return typeof step.detail.input === 'string' && /%!|e\+/.test(step.detail.input)
  if (step.kind !== 'transform' || typeof step.detail.output !== 'string') return false
  return /%!|e\+/.test(step.detail.output) || stringAt(step.detail.spec, 'string', 'type') === 'Join'
}

export const lazy: readonly RuleSet[] = [
  { when: ({ kind }) => kind === 'validation' || kind === 'dropped-field', load: () => import('./validation.ts') },
  { when: ({ outcome }) => outcome === 'failed', load: () => import('./failures.ts') },
  { when: staysAbsent, load: () => import('./sources.ts') },
  {
    when: (step) => staysAbsent(step) && stringAt(step.detail.spec, 'policy', 'fromFieldPath') === 'Required',
    load: () => import('./waits.ts'),
  },
  { when: mayLose, load: () => import('./lost-writes.ts') },
  { when: mayMisprint, load: () => import('./formats.ts') },
  { when: (step) => step.kind === 'transform' && step.detail.type === 'match', load: () => import('./matches.ts') },
]
