import { listAt, stringAt, valueAt } from '../../../go/path.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import { childrenOfKind, type Step } from '../../../trace/step.ts'
import { nearestName, showValue } from '../../../trace/wording.ts'
import type { Rule } from '../../rule.ts'
import type { PatchPass } from '../../verdicts/passes.ts'
import { at, directSource, overPasses } from './finding.ts'
import { readsInvented } from './status-flow.ts'

function fellBack(step: Step<'transform'>, patch: Step<'patch'>, pass: PatchPass): Diagnostic | undefined {
  const { spec, input, output = null, chosen } = step.detail
  if (typeof input !== 'string' || chosen?.[1] === 'patterns') return undefined
  const literals = listAt(spec, 'match', 'patterns').flatMap((pattern) => stringAt(pattern, 'literal') ?? [])
  const write = patch.writes[0]
  const old = valueAt(write?.before, write?.paths?.[0] ?? [])
  const compared = `match compared its patterns with ${directSource(step) ?? 'its input'} (${showValue(input)})`
  const common = { ...at(step), code: 'match-fell-back' } as const
  if (typeof old === 'string' && literals.includes(old) && directSource(step) !== undefined) {
    const message = `${compared} and fell back to ${showValue(output)}. ${showValue(old)} is the value being overwritten, which a transform never sees.`
    return { ...common, severity: 'warning', message }
  }
  if (chosen !== undefined && valueAt(spec, chosen) === undefined) {
    // With nothing to overwrite, a null is a way to leave a field unset.
    const severity = old === undefined || readsInvented(patch, pass) ? 'info' : 'warning'
    const effect = old === undefined ? '' : `, which replaces ${showValue(old)}`
    const message = `${compared} and found no match. With no fallback it gives null${effect}. Add a fallbackValue, or fallbackTo: Input.`
    return { ...common, severity, message }
  }
  const near = literals.find((literal) => literal.toLowerCase() === input.toLowerCase()) && nearestName(input, literals)
  if (!near) return undefined
  return {
    ...common,
    severity: 'info',
    message: `${compared} and fell back. The literal ${showValue(near)} differs only in case.`,
  }
}

/** A fallback is usually meant. These are the cases in which it is likely a surprise. */
function* matchFallbacks(pass: PatchPass): Iterable<Diagnostic> {
  for (const patch of pass.steps('patch')) {
    for (const step of patch.outcome === 'applied' ? childrenOfKind(patch, 'transform') : []) {
      const found = step.detail.type === 'match' ? fellBack(step, patch, pass) : undefined
      if (found !== undefined) yield found
    }
  }
}

export const rules: readonly Rule[] = [overPasses(matchFallbacks)]
