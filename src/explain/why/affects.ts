import { cached } from '../../go/cached.ts'
import { withoutBookkeeping } from '../../kube/object.ts'
import { leavesOf } from '../../trace/output.ts'
import type { Place } from '../../trace/place.ts'
import type { SourceRange } from '../../trace/source.ts'
import type { Step } from '../../trace/step.ts'
import type { Run } from '../rule.ts'
import type { Link } from './link.ts'
import { tracerOf } from './value.ts'

/** The chains of all the leaves of a document. One that is held back is taken as it was just before. */
export function leafChains(run: Run, place: Place, step: Step = run.trace.steps[0]!): Link[] {
  const write = run.timeline.lastWrite(place, run.timeline.after(step))
  const document = write?.after ?? (place.store === 'desired' ? write?.before : undefined)
  if (write === undefined || document === undefined) return []
  const moment = write.after ? write.index + 1 : write.index
  return leavesOf(withoutBookkeeping(document)).map(({ path }) => tracerOf(run).read({ place, document, path }, moment))
}

/** Tells whether a chain passes through some text. It remembers the links that it has been through. */
export function passesThrough({ file, start, end }: SourceRange): (link: Link) => boolean {
  const answers = new Map<Link, boolean>()
  const touches = (range: SourceRange | undefined): boolean =>
    range?.file === file && range.start < end && range.end > start
  return function passes(link: Link): boolean {
    return cached(answers, link, () => touches(link.source) || touches(link.via) || link.causes.some(passes))
  }
}
