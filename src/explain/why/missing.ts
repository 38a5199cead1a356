import { spellPath, startsWith, valueAt, type Path } from '../../go/path.ts'
import { conditionOf } from '../../kube/conditions.ts'
import { inCluster, inDesired, isSamePlace, placeKey, type Place } from '../../trace/place.ts'
import { sourceOf } from '../origin.ts'
import type { Member } from '../roster.ts'
import { describeParent, likelySource } from '../verdicts/missing.ts'
import { idlePatch, patchesFor, patchesTo } from './idle-patches.ts'
import type { Inquiry } from './inquiry.ts'
import type { Field, Link } from './link.ts'
import { factsAt, fieldsFor } from './provider.ts'
import { blocksFor, blocksIn } from './skipped-text.ts'
import { keyOf } from './tracer.ts'
import { referencesFor } from './waiting-references.ts'

/** Explains fields that are not there. */
export class Absences {
  readonly inquiry: Inquiry
  readonly unready: (member: Member) => Link

  /** `unready` says why a resource is not there or not Ready. */
  constructor(inquiry: Inquiry, unready: (member: Member) => Link) {
    this.inquiry = inquiry
    this.unready = unready
  }

  /** Why a field is not set. One that has been set since it was read says so. */
  of(field: Field): Link {
    const { place, path } = field
    const { tracer, now } = this.inquiry
    const since = tracer.field(place, path, now)
    if (since !== undefined && since.value !== '') {
      return {
        kind: 'ready',
        title: 'Set since then, for the next reconcile to find',
        field,
        value: since.value,
        step: since.step,
        causes: [],
      }
    }
    return this.inquiry.once(`${placeKey(place)} ${keyOf(path)}`, spellPath(path), () => {
      const causes = this.causesOf(field)
      return causes.length > 0 ? { kind: 'absent', title: 'Not set', field, causes } : this.unset(field)
    })
  }

  /** What a resource's patches and template would have set, and did not. */
  gapsIn(member: Member): Link[] {
    const { inquiry } = this
    const own = member.role === 'xr' ? inquiry.refOf(member) : undefined
    return [member.desired, own && inDesired(own)].flatMap((desired) => {
      if (desired === undefined) return []
      const patches = patchesTo(this, desired).filter(({ writes, detail }) => writes.length === 0 && !detail.holds)
      return [...patches.map((step) => idlePatch(this, step)), ...blocksIn(this, desired)]
    })
  }

  private causesOf({ place, path }: Field): Link[] {
    const { run, roster, now } = this.inquiry
    if (place.store === 'config') {
      const facts = factsAt(run, place, now)
      const [field] = facts ? fieldsFor(facts, path) : []
      return field ? [this.of({ place: inCluster(place.ref), path: field })] : []
    }
    if (place.store !== 'cluster') return this.unwritten(place, path)
    const member = roster.at(place)
    const object = run.timeline.documentAt(place, now)
    if (object === undefined) return member?.desired ? [this.unready(member)] : []
    const desired = [member?.desired, member?.role === 'xr' ? inDesired(place.ref) : undefined]
    const causes = [
      ...this.pruned(place, path),
      ...desired.flatMap((each) => (each ? this.unwritten(each, path) : [])),
      ...referencesFor(this, place, path),
    ]
    if (causes.length > 0 || member === undefined) return causes
    const partner = path[0] === 'spec' ? member.parent : roster.members.find(({ parent }) => parent === member)
    const bound = partner && [member.role, partner.role].includes('claim') ? this.inquiry.refOf(partner) : undefined
    const follows = member.role === 'xr' ? 'spec' : member.role === 'claim' ? 'status' : undefined
    if (bound !== undefined && path[0] === follows) return [this.of({ place: inCluster(bound), path })]
    const isObserved = path[0] === 'status' || path[1] === 'annotations'
    const isWaiting =
      member.role !== 'xr' && member.role !== 'claim' && isObserved && conditionOf(object, 'Ready')?.status !== 'True'
    return isWaiting && (member.desired || this.inquiry.current(place.ref)) ? [this.unready(member)] : []
  }

  /** The patches and the parts of templates that are there to write a field of the desired state or the environment. */
  private unwritten(place: Place, path: Path): Link[] {
    return [...patchesFor(this, place, path), ...(place.store === 'desired' ? blocksFor(this, place, path) : [])]
  }

  private pruned(place: Place, path: Path): Link[] {
    const step = this.inquiry
      .steps(this.inquiry.run.trace.steps[0], 'admission')
      .findLast(
        ({ detail, subject }) =>
          detail.stage === 'prune' &&
          detail.paths.some((each) => startsWith(path, each)) &&
          isSamePlace(subject!, place),
      )
    if (step === undefined) return []
    const title = `Dropped by the API server: the ${step.detail.definedBy ?? 'kind'}’s schema has no such field`
    return [{ kind: 'blocked', title, step, source: step.detail.node?.keyRange, causes: [] }]
  }

  private unset(field: Field): Link {
    const { run, now } = this.inquiry
    const { place, path } = field
    const document = run.timeline.documentAt(place, now)
    let existing = path
    while (existing.length > 0 && valueAt(document, existing) === undefined) existing = existing.slice(0, -1)
    const missing = { read: { place, document, path }, existing }
    const likely = existing === path ? undefined : likelySource(missing)
    const detail = likely ? `nearest: ${spellPath(likely)}` : existing === path ? undefined : describeParent(missing)
    const removal =
      place.store === 'cluster' &&
      run.timeline
        .history(place)
        .findLast(
          ({ index, before, after }) =>
            index < now && valueAt(before, path) !== undefined && valueAt(after, path) === undefined,
        )
    if (removal)
      return {
        kind: 'absent',
        title: `Removed in the step “${removal.step.title}”`,
        field,
        step: removal.step,
        causes: [],
      }
    const isCloud = place.store === 'state' || place.store === 'cloud' || startsWith(path, ['status', 'atProvider'])
    const title = isCloud ? 'Not set: the simulated cloud does not fill it' : 'Not set, and nothing sets it'
    return { kind: 'absent', title, field, detail, source: sourceOf(run.timeline, place, existing, now), causes: [] }
  }
}
