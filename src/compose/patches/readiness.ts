import { GoError, goMessage, wrap } from '../../go/error.ts'
import { mapAt } from '../../go/path.ts'
import { own, type Value } from '../../go/value.ts'
import { conditionOf } from '../../kube/conditions.ts'
import { lookUp, parseFieldPath } from '../../kube/fieldpath.ts'
import type { PatchMode } from '../../trace/kinds/patches.ts'
import type { Recorder } from '../../trace/recorder.ts'
import { hasReadableStatus } from '../status.ts'
import type { Draft } from './draft.ts'
import { Panic } from './panic.ts'
import { invalid, required, type Problem } from './problem.ts'
import type { ReadinessSpec } from './spec.ts'
import type { Template } from './templates.ts'

interface Comparison {
  /** As `typeof` gives it, and as Go's error calls it. */
  readonly type: readonly [string, string]
  readonly wanted: (spec: ReadinessSpec) => Value | undefined
}

const COMPARISONS: Readonly<Record<string, Comparison>> = {
  MatchString: { type: ['string', 'string'], wanted: (spec) => spec.matchString },
  MatchInteger: { type: ['bigint', '(int64) number'], wanted: (spec) => spec.matchInteger },
  MatchTrue: { type: ['boolean', 'bool'], wanted: () => true },
  MatchFalse: { type: ['boolean', 'bool'], wanted: () => false },
}

const TYPES = [...Object.keys(COMPARISONS), 'NonEmpty', 'MatchCondition', 'None']
export const READY = { type: 'Ready', status: 'True' }
const DEFAULT_CHECK: ReadinessSpec = { type: 'MatchCondition', matchCondition: READY }

export function checkReadiness(spec: ReadinessSpec, mode: PatchMode): Problem | undefined {
  const { type = '', matchCondition } = spec
  // Native mode cannot tell a zero value from one that is left out.
  const lacks = (value: Value | undefined): boolean => (mode === 'native' ? !value : value === undefined)
  const cannotBe = (zero: string): string => `cannot be ${mode === 'native' ? zero : 'nil'} for type ${type}`
  if (!TYPES.includes(type)) return invalid(['type'], type, 'unknown readiness check type', TYPES)
  if (type === 'None') return undefined
  if (type === 'MatchCondition') {
    const empty = matchCondition && (['type', 'status'] as const).find((field) => !matchCondition[field])
    return empty && required(['matchCondition', empty], 'cannot be empty for type MatchCondition', [READY[empty]])
  }
  if (type === 'MatchString' && lacks(spec.matchString)) return required(['matchString'], cannotBe('empty'))
  if (type === 'MatchInteger' && lacks(spec.matchInteger)) return required(['matchInteger'], cannotBe('0'))
  return lacks(spec.fieldPath) ? required(['fieldPath'], 'cannot be empty') : undefined
}

function shown(value: Value | undefined): string {
  return typeof value === 'bigint' ? String(value) : JSON.stringify(value)
}

function unmetCondition(
  { matchCondition }: ReadinessSpec,
  { place, value }: Draft,
  step: Recorder,
): string | undefined {
  const { type = '', status } = matchCondition ?? {}
  step.read(place, value, ['status', 'conditions'])
  if (mapAt(value, 'status') && !hasReadableStatus(value)) return 'a malformed condition hides all the conditions'
  const found = conditionOf(value, type)?.status
  // A status without the condition counts as Unknown.
  if ((found ?? (mapAt(value, 'status') && 'Unknown')) === status) return undefined
  return found === undefined ? `there is no ${type} condition` : `the ${type} condition is ${found}, not ${status}`
}

/** Why a check does not pass, or undefined when it does. */
function unmet(spec: ReadinessSpec, resource: Draft, step: Recorder): string | undefined {
  const { type = '', fieldPath = '' } = spec
  if (type === 'None') return undefined
  if (type === 'MatchCondition') return unmetCondition(spec, resource, step)
  const path = parseFieldPath(fieldPath)
  step.read(resource.place, resource.value, path)
  const found = lookUp(resource.value, path)
  if ('missing' in found) return found.missing
  const comparison = own(COMPARISONS, type)
  if (comparison === undefined) return undefined
  if (typeof found.value !== comparison.type[0]) throw new GoError(`${fieldPath}: not a ${comparison.type[1]}`)
  const wanted = comparison.wanted(spec)
  return found.value === wanted ? undefined : `${fieldPath} is ${shown(found.value)}, not ${shown(wanted)}`
}

/** Runs a template's checks until one does not pass. Throws a `GoError` for one that cannot be run. */
export function isReady({ spec, node }: Template, resource: Draft, mode: PatchMode, parent: Recorder): boolean {
  const checks = spec.readinessChecks?.length ? spec.readinessChecks : [DEFAULT_CHECK]
  return checks.every((check, index) => {
    const { type = '', fieldPath, matchCondition } = check
    const at = node.at('readinessChecks', index)
    const title = `Readiness: ${type} ${fieldPath ?? matchCondition?.type ?? ''}`.trimEnd()
    const step = parent.begin('readiness', title, { type, node: at }, { source: at.exact ? at.range : undefined })
    try {
      if (type === 'MatchCondition' && matchCondition === undefined) {
        if (mode === 'function')
          throw new Panic('panic: runtime error: invalid memory address or nil pointer dereference')
        throw new GoError('invalid: type "MatchCondition" requires a valid match condition')
      }
      const reason = unmet(check, resource, step)
      if (reason !== undefined) step.end('waiting', reason)
      return reason === undefined
    } catch (error) {
      step.end('failed', goMessage(error))
      throw wrap(`cannot run readiness check at index ${index}`, error)
    }
  })
}
