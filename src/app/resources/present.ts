import { rosterOf, type Member } from '../../explain/roster.ts'
import type { Run } from '../../explain/rule.ts'
import type { Moment } from '../../explain/timeline.ts'
import type { ValueMap } from '../../go/value.ts'
import { inCluster, type ObjectRef, type Place } from '../../trace/place.ts'
import { enclosing, type Step } from '../../trace/step.ts'

// Which resources there are at a step, and what each looks like. This runs in the worker.

export interface Present {
  readonly member: Member
  /** The object in the cluster, if there is one. */
  readonly stored: ValueMap | undefined
  readonly ref: ObjectRef | undefined
  /** What the panes show: the desired resource while it is being composed or held back, else the stored one. */
  readonly place: Place
  readonly document: ValueMap
}

function storedAt(
  { timeline }: Run,
  { objects }: Member,
  moment: Moment,
): Pick<Present, 'place' | 'document'> | undefined {
  for (const ref of objects.toReversed()) {
    const document = timeline.documentAt(inCluster(ref), moment)
    if (document !== undefined) return { place: inCluster(ref), document }
  }
  return undefined
}

/** What the XR's latest reconcile made of a resource, even where it then held it back. */
function desiredAt(
  run: Run,
  { desired, parent }: Member,
  moment: Moment,
  latest: ReadonlyMap<Member, Step>,
): ValueMap | undefined {
  const write = desired && run.timeline.lastWrite(desired, moment)
  if (write === undefined || parent === undefined || storedAt(run, parent, moment) === undefined) return undefined
  return enclosing(write.step, 'reconcile') === latest.get(parent) ? (write.after ?? write.before) : undefined
}

export function presentAt(run: Run, step: Step): Present[] {
  const roster = rosterOf(run)
  const moment = run.timeline.after(step)
  const latest = new Map<Member, Step>()
  for (const reconcile of run.trace.steps) {
    if (reconcile.kind !== 'reconcile') continue
    if (reconcile.id > step.id && reconcile.start >= moment) break
    latest.set(roster.at(reconcile.subject)!, reconcile)
  }
  const composing = enclosing(step, 'resource') && roster.at(step.subject)
  return roster.members.flatMap((member): Present | [] => {
    const stored = storedAt(run, member, moment)
    const desired = stored === undefined || member === composing ? desiredAt(run, member, moment, latest) : undefined
    const ref = stored?.place.ref
    if (desired !== undefined)
      return { member, stored: stored?.document, ref, place: member.desired!, document: desired }
    return stored === undefined ? [] : { member, stored: stored.document, ref, ...stored }
  })
}

/** The chosen resource if it is there, else the first composed one, else the first. */
export function chosenAmong(present: readonly Present[], id: string | undefined): Present | undefined {
  return present.find(({ member }) => member.id === id) ?? present.find(({ member }) => member.desired) ?? present[0]
}
