import type { Run } from '../explain/rule.ts'
import { placeKey } from '../trace/place.ts'
import type { SourceRange } from '../trace/source.ts'
import { enclosing, lastIdOf, type Step } from '../trace/step.ts'
import { fileText } from '../workspace/workspace.ts'

/** A patch of a PatchSet stands both in the set and at the entry that brought it in. */
function rangesOf(step: Step): SourceRange[] {
  const ranges = [step.source, step.kind === 'patch' ? step.detail.via?.source : undefined]
  return ranges.filter((range) => range !== undefined)
}

function touches({ file, start, end }: SourceRange, line: SourceRange): boolean {
  return file === line.file && start <= line.end && end > line.start
}

/** The step of the first document in which a template printed a line of its literal text. */
function documentOfLine({ detail, children }: Step<'template'>, line: SourceRange, text: string): Step | undefined {
  const span = detail.spans.find(({ action, source }) => action === undefined && touches(source, line))
  if (span === undefined) return undefined
  // A span may run over several documents, and its source has the indentation that the output lacks.
  const printed = detail.output.slice(span.start, span.end).split('\n')
  const row = text.slice(span.source.start, line.start).split('\n').length - 1
  const at = span.start + printed.slice(0, row + 1).join('\n').length - 1
  const index = detail.documents.findIndex(({ start, end }) => start <= at && at < end)
  return children.filter(({ kind }) => kind !== 'action')[index]
}

/** The steps written on the least text that touches a line. */
function narrowest(steps: readonly Step[], line: SourceRange): Step[] {
  let [least, found] = [Infinity, [] as Step[]]
  for (const step of steps) {
    for (const range of rangesOf(step)) {
      const size = range.end - range.start
      if (!touches(range, line) || size > least) continue
      if (size < least) [least, found] = [size, []]
      found.push(step)
    }
  }
  return found
}

/**
 * The step that ran a line. A line runs in every round, so this is its run in the reconcile of the selected step, or
 * else in the last one before that, or else its first.
 */
export function stepOfLine({ trace, workspace }: Run, line: SourceRange, selected: Step): Step | undefined {
  const runs = narrowest(trace.steps, line).filter((step) => !enclosing(step, 'function')?.detail.superseded)
  const end = lastIdOf(enclosing(selected, 'reconcile') ?? selected)
  const latest = runs.findLast(({ id }) => id <= end) ?? runs[0]
  const together = runs.filter((step) => enclosing(step, 'reconcile') === enclosing(latest, 'reconcile'))
  const subject = selected.subject && placeKey(selected.subject)
  const found = together.find((step) => step.subject && placeKey(step.subject) === subject) ?? together[0]
  if (found?.kind !== 'template') return found
  return documentOfLine(found, line, fileText(workspace, line.file)) ?? found
}
