import { mapAt, stringAt, valueAt, type Path } from '../../go/path.ts'
import type { Place } from '../../trace/place.ts'
import type { Step } from '../../trace/step.ts'
import { withArticle } from '../../trace/wording.ts'
import { sourceOf } from '../origin.ts'
import { blockedAt } from './inquiry.ts'
import type { Link } from './link.ts'
import type { Absences } from './missing.ts'
import { factsAt, isSameArgument } from './provider.ts'

/** Why a field that has a reference or a selector beside it is not filled. The first that fails stops them all. */
export function referencesFor(absences: Absences, place: Place, path: Path): Link[] {
  const { inquiry } = absences
  const { run, now } = inquiry
  const [facts, parent] = [factsAt(run, place, now), path.slice(0, -1)]
  const siblings = Object.keys(mapAt(run.timeline.documentAt(place, now), ...parent) ?? {})
  if (path[0] !== 'spec' || !siblings.some((key) => isSameArgument(facts, path, [...parent, key]))) return []
  const waiting = inquiry.steps(inquiry.ended(place.ref), 'reference').find(({ outcome }) => outcome === 'waiting')
  return [
    waiting
      ? waitingReference(absences, waiting)
      : { kind: 'blocked', title: 'Its reference has not been resolved', causes: [] },
  ]
}

/** A reference that could not be resolved, and what it looked at. */
export function waitingReference(absences: Absences, step: Step<'reference'>): Link {
  const { tracer, run } = absences.inquiry
  const [asked, ...targets] = step.reads
  const empty = targets.filter(({ document, path }) => !valueAt(document, path))
  const causes = empty.map((read): Link => {
    const { kind, name } = read.place.ref
    return read.document
      ? absences.of(read)
      : (awaited(absences, step, name)[0] ?? { kind: 'absent', title: `There is no ${kind} named ${name}`, causes: [] })
  })
  const link = blockedAt(step, `Waits for ${withArticle(step.detail.target.kind)}`, [
    ...causes,
    ...(targets.length === 0 ? awaited(absences, step) : []),
    ...(asked && empty.every(({ document }) => !document) ? [tracer.read(asked, step.start)] : []),
  ])
  const source = asked && sourceOf(run.timeline, asked.place, asked.path, step.start)
  return { ...link, field: { place: step.subject!, path: step.detail.field }, source }
}

/** Resources of a reference's kind that the same XR composes, and has not created. */
function awaited(absences: Absences, { subject, detail }: Step<'reference'>, name?: string): Link[] {
  const { roster, run, now } = absences.inquiry
  const owner = roster.at(subject)?.parent
  return roster.members.flatMap((member) => {
    const write = member.parent === owner && member.desired ? run.timeline.lastWrite(member.desired, now) : undefined
    const object = write?.after ?? write?.before
    const fits =
      object?.kind === detail.target.kind && (name === undefined || stringAt(object, 'metadata', 'name') === name)
    return fits && absences.inquiry.refOf(member) === undefined ? absences.unready(member) : []
  })
}
