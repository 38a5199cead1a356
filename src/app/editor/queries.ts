import { selectedXr } from '../../assist/selected-xr.ts'
import { stepOfLine } from '../../assist/step-of-line.ts'
import { rosterOf } from '../../explain/roster.ts'
import type { Run } from '../../explain/rule.ts'
import { verdictsAt, type PatchVerdict } from '../../explain/verdicts/index.ts'
import type { SourceRange } from '../../trace/source.ts'
import { stepsOfKind, type Step } from '../../trace/step.ts'
import type { Where } from '../resources/queries.ts'
import { stepOf, type Session } from '../worker/session.ts'

/** The step has the whole of a longer value. */
const LONGEST_VALUE = 70

/** What is written beside a patch or a template action. */
export interface Note extends Omit<PatchVerdict, 'verdict'> {
  readonly verdict: PatchVerdict['verdict'] | 'value'
}

export async function notes(session: Session, where: Where): Promise<Note[]> {
  const { run } = session
  const step = stepOf(session, where.step)
  const own = lastReconcileAbove(run, step, where.resource)
  const all = [...(await notesAt(run, step)), ...(own === undefined ? [] : await notesAt(run, own))]
  // Where several XRs share a Composition, the one that is selected has the last word.
  return [...new Map(all.map((note) => [`${note.source.start} ${note.source.file}`, note])).values()]
}

/** The id of the step that a line leads to. Null when none ran it. */
export function stepOn(session: Session, { line, ...where }: Where & { readonly line: SourceRange }): number | null {
  const step = stepOf(session, where.step)
  return stepOfLine(session.run, line, lastReconcileAbove(session.run, step, where.resource) ?? step)?.id ?? null
}

/** Within a step that spans reconciles, the last of the XR that a resource is or belongs to. */
function lastReconcileAbove(run: Run, step: Step, resource: string | undefined): Step | undefined {
  if (!['run', 'phase', 'round'].includes(step.kind)) return undefined
  const roster = rosterOf(run)
  const xr = selectedXr(run, resource)
  const end = run.timeline.after(step)
  return (
    xr &&
    stepsOfKind(run.trace, 'reconcile').findLast(({ start, subject }) => start <= end && roster.at(subject) === xr)
  )
}

async function notesAt(run: Run, step: Step): Promise<Note[]> {
  const patches = verdictsAt(run, step).map(({ verdict, text, ...rest }): Note => {
    const separator = verdict === 'applied' || text === '' ? '' : ':'
    return { ...rest, verdict, text: `${verdict}${separator} ${text}` }
  })
  if (!run.trace.steps.some(({ kind }) => kind === 'template')) return patches
  const { actionValuesAt } = await import('../../explain/verdicts/action-values.ts')
  const actions = actionValuesAt(run, step).map(({ failed, text, ...rest }): Note => {
    return failed
      ? { ...rest, verdict: 'failed', text: `failed: ${text}` }
      : {
          ...rest,
          verdict: 'value',
          text: `= ${text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE - 1)}…` : text}`,
        }
  })
  return [...patches, ...actions]
}
