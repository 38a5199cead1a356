import type { Run } from '../explain/rule.ts'
import { lastIdOf } from '../explain/verdicts/passes.ts'
import { placeKey } from '../trace/place.ts'
import type { SourceRange } from '../trace/source.ts'
import { enclosing, type Step } from '../trace/step.ts'

/** A patch of a PatchSet stands both in the set and at the entry that brought it in. */
function rangesOf(step: Step): SourceRange[] {
  const ranges = [step.source, step.kind === 'patch' ? step.detail.via?.source : undefined]
  return ranges.filter((range) => range !== undefined)
}

/** The steps written on the least text that touches a line. */
function narrowest(steps: readonly Step[], line: SourceRange): Step[] {
  let [least, found] = [Infinity, [] as Step[]]
  for (const step of steps) {
    for (const { file, start, end } of rangesOf(step)) {
      if (file !== line.file || start > line.end || end <= line.start || end - start > least) continue
      if (end - start < least) [least, found] = [end - start, []]
      found.push(step)
    }
  }
  return found
}

/**
 * The step that ran a line. A line runs in every round, so this is its run in the reconcile of the selected step, or
 * else in the last one before that, or else its first.
 */
export function stepOfLine({ trace }: Run, line: SourceRange, selected: Step): Step | undefined {
  const runs = narrowest(trace.steps, line).filter((step) => !enclosing(step, 'function')?.detail.superseded)
  const end = lastIdOf(enclosing(selected, 'reconcile') ?? selected)
  const latest = runs.findLast(({ id }) => id <= end) ?? runs[0]
  const together = runs.filter((step) => enclosing(step, 'reconcile') === enclosing(latest, 'reconcile'))
  const subject = selected.subject && placeKey(selected.subject)
  return together.find((step) => step.subject && placeKey(step.subject) === subject) ?? together[0]
}
