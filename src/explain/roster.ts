import { cached } from '../go/cached.ts'
import { groupBy } from '../go/group-by.ts'
import { mapAt } from '../go/path.ts'
import { refOf, typeOf } from '../kube/object.ts'
import { inDesired, objectKey, placeKey, type ObjectRef, type Place } from '../trace/place.ts'
import { enclosing, stepsOfKind, type Step, type Write } from '../trace/step.ts'
import type { Run } from './rule.ts'

/** One resource through a whole run: what its XR composes under a name, and the objects that this became. */
export interface Member {
  /** The same from one run to the next, even where the object's name is generated. */
  readonly id: string
  readonly role: 'claim' | 'xr' | 'composed' | 'other'
  /** Its name in the Composition, or else the object's own. */
  readonly name: string
  /** The XR that composes it, or an XR's claim. */
  readonly parent: Member | undefined
  readonly depth: number
  readonly desired: Place | undefined
  /** More than one when it was replaced. Empty when it never got to the cluster. */
  readonly objects: readonly ObjectRef[]
}

interface Draft extends Member {
  role: Member['role']
  parent: Draft | undefined
  depth: number
  readonly objects: ObjectRef[]
}

/** The resources of a run as a forest: claims above their XRs, and XRs above what they compose. */
export class Roster {
  /** Each parent comes just before its children, and they in the order composed. */
  readonly members: readonly Member[]
  private readonly drafts: Draft[] = []
  private readonly byObject = new Map<string, Draft>()
  private readonly byDesired = new Map<string, Draft>()
  private readonly composedAs = new Map<string, Place>()

  constructor({ trace }: Run) {
    for (const step of stepsOfKind(trace, 'apply')) {
      const xr = enclosing(step, 'reconcile')?.subject?.ref
      if (xr === undefined || step.subject?.store !== 'cluster' || objectKey(step.subject.ref) === objectKey(xr))
        continue
      this.composedAs.set(objectKey(step.subject.ref), inDesired(xr, step.detail.name))
    }
    for (const step of trace.steps) this.meet(step)
    this.members = inTreeOrder(this.drafts)
  }

  /** The member that a place belongs to. A context, an environment and the desired XR belong to the XR. */
  at(place: Place | undefined): Member | undefined {
    if (place === undefined) return undefined
    const key = objectKey(place.ref)
    const composed = this.composedAs.get(key)
    return this.byDesired.get(placeKey(place)) ?? this.byObject.get(key) ?? (composed && this.at(composed))
  }

  private meet(step: Step): void {
    const { subject } = step
    if (step.kind === 'resource' && subject?.resource !== undefined) this.composed(subject)
    if (step.kind === 'reconcile' && subject !== undefined) {
      const member = this.object(subject.ref)
      if (step.detail.controller === 'claim') member.role = 'claim'
      if (step.detail.controller === 'composite') member.role = 'xr'
    }
    for (const write of step.writes) if (write.place.store === 'cluster') this.stored(write)
  }

  private stored({ place, after }: Write): void {
    const member = this.object(place.ref)
    const claim = member.parent === undefined ? mapAt(after, 'spec', 'claimRef') : undefined
    if (claim === undefined) return
    const parent = this.byObject.get(objectKey(refOf({ ...typeOf(claim), metadata: claim })))
    if (parent !== member) member.parent = parent
  }

  private object(ref: ObjectRef): Draft {
    const key = objectKey(ref)
    let member = this.byObject.get(key)
    if (member !== undefined) return member
    const desired = this.composedAs.get(key)
    // Taken out first, so that two XRs that compose each other cannot lead round in a circle.
    this.composedAs.delete(key)
    member = desired === undefined ? this.add(key, ref.name) : this.composed(desired)
    member.objects.push(ref)
    this.byObject.set(key, member)
    return member
  }

  private composed(desired: Place): Draft {
    let member = this.byDesired.get(placeKey(desired))
    if (member !== undefined) return member
    const parent = this.object(desired.ref)
    const name = desired.resource ?? ''
    member = this.add(`${parent.id}#${name}`, name, parent, desired)
    this.byDesired.set(placeKey(desired), member)
    return member
  }

  private add(id: string, name: string, parent?: Draft, desired?: Place): Draft {
    const member: Draft = { id, role: desired ? 'composed' : 'other', name, parent, depth: 0, desired, objects: [] }
    this.drafts.push(member)
    return member
  }
}

/** Claims and XRs come before the objects that were merely pasted. */
function inTreeOrder(drafts: readonly Draft[]): Member[] {
  const children = groupBy(drafts, ({ parent }) => parent)
  function subtree(draft: Draft): Member[] {
    draft.depth = draft.parent === undefined ? 0 : draft.parent.depth + 1
    return [draft, ...(children.get(draft) ?? []).flatMap(subtree)]
  }
  const roots = children.get(undefined) ?? []
  return roots.toSorted((a, b) => Number(a.role === 'other') - Number(b.role === 'other')).flatMap(subtree)
}

const rosters = new WeakMap<Run, Roster>()

export function rosterOf(run: Run): Roster {
  return cached(rosters, run, () => new Roster(run))
}
