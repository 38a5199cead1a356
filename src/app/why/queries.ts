import { stepAt, type StepAnchor } from '../../explain/anchor.ts'
import { leafChains, passesThrough } from '../../explain/why/affects.ts'
import { whyArgument, whyField, whyNotReady } from '../../explain/why/index.ts'
import type { Link } from '../../explain/why/link.ts'
import { outline, shownField, valueOf, type Row, type ShownField } from '../../explain/why/outline.ts'
import { LineIndex } from '../../trace/lines.ts'
import type { Place } from '../../trace/place.ts'
import type { SourceRange } from '../../trace/source.ts'
import type { Step } from '../../trace/step.ts'
import { fileText } from '../../workspace/workspace.ts'
import { cloudObjectsAt } from '../resources/cloud-objects.ts'
import { presentAt } from '../resources/present.ts'
import type { FieldSelection } from '../state/selection.ts'
import { subjectAt, type Subject } from '../stores/subject.ts'
import { stepOf, type Session } from '../worker/session.ts'

export interface Question {
  /** A step's id, or its anchor where the question must outlive an edit. */
  readonly at: number | StepAnchor
  readonly resource: string | undefined
  /** Without it, the question is why the resource is not Ready and what it lacks. */
  readonly field?: FieldSelection | undefined
}

export interface Answer {
  /** The id of the step that was asked about. */
  readonly step: number
  readonly name: string
  /** The store that the resource is shown from. */
  readonly store: string
  readonly rows: readonly Row[]
  readonly missing: readonly Row[]
}

function stepFor(session: Session, { at }: Question): Step {
  return typeof at === 'number' ? stepOf(session, at) : stepAt(session.run.trace, at)
}

function chainOf({ run }: Session, step: Step, subject: Subject, { store, path }: FieldSelection): Link | undefined {
  const shown = subject.present?.place
  if (store === 'config') return shown && whyArgument(run, { place: shown, path }, step)
  const place = store === 'state' || store === 'cloud' ? subject[store] : shown
  return place && whyField(run, { place, path }, step)
}

export function answer(session: Session, question: Question): Answer {
  const { run } = session
  const step = stepFor(session, question)
  const subject = subjectAt(session, step, question.resource)
  const { present, cloud } = subject
  const about = {
    step: step.id,
    name: present?.member.name ?? cloud?.resource ?? '',
    store: present?.place.store ?? 'cloud',
  }
  if (question.field !== undefined) {
    const chain = chainOf(session, step, subject, question.field)
    return { ...about, rows: outline(run, chain ? [chain] : []), missing: [] }
  }
  if (present === undefined) return { ...about, rows: [], missing: [] }
  const { readiness, missing } = whyNotReady(run, present.member, step)
  const told = new Set<Link>()
  return { ...about, rows: outline(run, [readiness], told), missing: outline(run, missing, told) }
}

/** The first of the user's lines in a field's chain. */
export function source(session: Session, question: Question): SourceRange | undefined {
  return answer(session, question).rows.find((row) => row.source)?.source?.range
}

export interface Affected {
  readonly line: number
  readonly count: number
  /** The first of them, by document. */
  readonly fields: readonly (ShownField & { readonly value: Row['value'] })[]
}

const MAX_FIELDS = 500

/** Every field, in any store, whose chain passes through the line that holds an offset. */
export function affected(
  session: Session,
  at: { readonly step: number; readonly file: string; readonly offset: number },
): Affected {
  const { run } = session
  const step = stepOf(session, at.step)
  const text = fileText(run.workspace, at.file)
  const index = new LineIndex(text)
  const line = index.lineAt(at.offset)
  const start = index.startOf(line)
  // Without its indentation and its end, which a neighbour's range may take in.
  const [, indent = '', content = ''] = /^([ \t]*)(.*)/.exec(text.slice(start))!
  const range = { file: at.file, start: start + indent.length, end: start + indent.length + content.length }
  const passes = content === '' || content.startsWith('#') ? undefined : passesThrough(range)
  const present = presentAt(run, step)
  const { managed, unmanaged } = cloudObjectsAt(run, present, run.timeline.after(step))
  const documents = [
    ...present.flatMap(({ member: { id }, place, ref }) =>
      [
        place,
        ...(ref ? (['config', 'state'] as const).map((store): Place => ({ store, ref })) : []),
        managed.get(id),
      ].flatMap((each) => (each ? [[id, each] as const] : [])),
    ),
    ...unmanaged,
  ]
  const found = documents.flatMap(([resource, place]) =>
    (passes ? leafChains(run, place, step).filter(passes) : []).map((link) => ({ resource, link })),
  )
  const fields = found
    .slice(0, MAX_FIELDS)
    .map(({ resource, link }) => ({ ...shownField(run, link.field!), resource, value: valueOf(run, link) }))
  return { line, count: found.length, fields }
}
