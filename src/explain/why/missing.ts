import { spellPath, startsWith, stringAt, valueAt, type Path } from '../../go/path.ts'
import { conditionOf } from '../../kube/conditions.ts'
import { inCluster, inDesired, placeKey, type Place } from '../../trace/place.ts'
import { enclosing, type Step } from '../../trace/step.ts'
import { sourceOf } from '../origin.ts'
import type { Member } from '../roster.ts'
import { pathOf } from '../rules/patches/finding.ts'
import { describeParent, likelySource } from '../verdicts/missing.ts'
import { resourceOf } from '../verdicts/passes.ts'
import { blockedAt, type Inquiry } from './inquiry.ts'
import type { Field, Link } from './link.ts'
import { inputOf, patchTitle } from './patches.ts'
import { factsAt, fieldsFor } from './provider.ts'
import { holdsResource, isWithinDocument, skippedBlocks } from './skipped-text.ts'
import { keyOf } from './tracer.ts'

function overlaps(target: Path, path: Path): boolean {
  return target.length > 0 && target.slice(0, path.length).every((part, index) => part === path[index] || part === '*')
}

/** The document that a patch writes to. */
function targetOf(type: string, resource: string | undefined, xr: Place): Place {
  if (type.includes('ToComposite')) return inDesired(xr.ref)
  if (resource !== undefined && !type.includes('ToEnvironment')) return inDesired(xr.ref, resource)
  return type.includes('FromEnvironment') ? inDesired(xr.ref) : { store: 'environment', ref: xr.ref }
}

/** Explains fields that are not there. */
export class Absences {
  private readonly inquiry: Inquiry
  private readonly unready: (member: Member) => Link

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

  /** A patch that wrote nothing, and what it lacked. */
  patch(step: Step<'patch'>): Link {
    const { missing, holds, via, type, to } = step.detail
    const { roster, tracer } = this.inquiry
    const read = step.reads[missing ?? -1]
    const owner = step.reads.length === 0 ? roster.at(step.subject) : undefined
    const causes = read
      ? [this.of(read)]
      : owner
        ? [this.unready(owner)]
        : step.detail.input === undefined
          ? []
          : [inputOf(step, tracer)]
    const fate =
      step.outcome === 'failed'
        ? 'failed'
        : holds
          ? 'is Required, and holds the resource back'
          : step.outcome === 'waiting'
            ? 'waits'
            : 'was skipped'
    const place = targetOf(type, resourceOf(step), enclosing(step, 'reconcile')!.subject!)
    const link = blockedAt(step, `${patchTitle(step)} ${fate}`, causes)
    return { ...link, field: { place, path: pathOf(to) }, detail: read ? undefined : link.detail, via: via?.source }
  }

  /** What a resource's patches and template would have set, and did not. */
  gapsIn(member: Member): Link[] {
    const { inquiry } = this
    const own = member.role === 'xr' ? inquiry.refOf(member) : undefined
    return [member.desired, own && inDesired(own)].flatMap((desired) => {
      if (desired === undefined) return []
      const reconcile = inquiry.current(desired.ref)
      const patches = this.patchesTo(desired).filter(({ writes, detail }) => writes.length === 0 && !detail.holds)
      const blocks = skippedBlocks(inquiry, reconcile, (text, action, template) =>
        holdsResource(text)
          ? desired.resource === undefined
          : /\w:/.test(text) && isWithinDocument(desired.resource, action, template),
      )
      return [...patches.map((step) => this.patch(step)), ...blocks.map((link) => this.deepened(link))]
    })
  }

  private patchesTo(place: Place): Step<'patch'>[] {
    const xr = inCluster(place.ref)
    return this.inquiry
      .steps(this.inquiry.current(place.ref), 'patch')
      .filter((step) => placeKey(targetOf(step.detail.type, resourceOf(step), xr)) === placeKey(place))
  }

  /** A template's condition, with the reasons for the fields that it did not find. */
  private deepened(link: Link): Link {
    if (link.kind === 'absent' && link.field !== undefined) return this.of(link.field)
    if (link.kind === 'absent' && link.field === undefined) return this.unobserved(link)
    const isOwn = link.kind === 'condition' || (link.kind === 'action' && link.field === undefined)
    return isOwn ? { ...link, causes: link.causes.map((cause) => this.deepened(cause)) } : link
  }

  private unobserved(link: Link): Link {
    const [root, group, name] = pathOf(link.detail?.slice(1) ?? '')
    const xr = enclosing(link.step, 'reconcile')?.subject?.ref
    const member =
      xr && root === 'observed' && group === 'resources' ? this.inquiry.composedAs(xr, String(name)) : undefined
    return member ? { ...link, causes: [this.unready(member)] } : link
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
      ...this.unresolved(place, path),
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
    const { inquiry } = this
    const reconcile = inquiry.current(place.ref)
    const patches = this.patchesTo(place).filter(({ detail }) => overlaps(pathOf(detail.to), path))
    const key = `${path.findLast((segment) => typeof segment === 'string')}:`
    const blocks = skippedBlocks(
      inquiry,
      place.store === 'desired' ? reconcile : undefined,
      (text, action, template) =>
        text.includes(key) &&
        (isWithinDocument(place.resource, action, template) ||
          (place.resource === undefined && text.includes('status:'))),
    )
    return [
      ...patches.flatMap((step) => (step.writes.length === 0 ? this.patch(step) : this.undone(step, path))),
      ...(patches.length === 0 ? this.unreached(place, path) : []),
      ...blocks.map((link) => this.deepened(link)),
    ]
  }

  /** A patch ran, and yet the field is not there. */
  private undone(step: Step<'patch'>, path: Path): Link[] {
    const { run, tracer, now } = this.inquiry
    const write = step.writes[0]!
    const [read] = step.reads
    const aimed = write.paths?.find((target) => startsWith(path, target))
    if (valueAt(write.after, path) === undefined) {
      const isPlain = aimed && read && step.children.length === 0
      const causes = isPlain ? [this.of({ place: read.place, path: [...read.path, ...path.slice(aimed.length)] })] : []
      return aimed ? [blockedAt(step, `${patchTitle(step)} wrote ${spellPath(aimed)} without it`, causes)] : []
    }
    const remover = run.timeline
      .history(write.place)
      .find(
        ({ index, after }) =>
          index > write.index && index < now && after !== undefined && valueAt(after, path) === undefined,
      )
    const written = tracer.field(write.place, path, write.index + 1)!
    if (remover !== undefined) return [blockedAt(remover.step, `Overwritten by ${remover.step.title}`, [written])]
    const isOutside =
      step.detail.mode === 'function' &&
      write.place.store === 'desired' &&
      !write.place.resource &&
      path[0] !== 'status'
    return [
      blockedAt(
        step,
        isOutside ? 'Discarded: a function may change only the status of its XR' : 'Patched, but not stored',
        [written],
      ),
    ]
  }

  /** Patches that never ran, because their resource was held or had failed. */
  private unreached(place: Place, path: Path): Link[] {
    const { inquiry } = this
    return inquiry.steps(inquiry.current(place.ref), 'base').flatMap((base) => {
      const member = inquiry.roster.at(base.subject)
      const patch = base.detail.patches.find(({ spec }) => {
        const to = stringAt(spec, 'toFieldPath') ?? stringAt(spec, 'fromFieldPath') ?? ''
        const target = targetOf(stringAt(spec, 'type') ?? '', resourceOf(base), inCluster(place.ref))
        return placeKey(target) === placeKey(place) && overlaps(pathOf(to), path)
      })
      if (patch === undefined || member === undefined) return []
      const causes = base.parent?.outcome === 'applied' && inquiry.refOf(member) ? [] : [this.unready(member)]
      return {
        kind: 'blocked',
        title: `The patch of ${member.name} was not reached`,
        step: base.parent,
        source: patch.node.range,
        causes,
      }
    })
  }

  private pruned(place: Place, path: Path): Link[] {
    const step = this.inquiry
      .steps(this.inquiry.run.trace.steps[0], 'admission')
      .findLast(
        ({ detail, subject }) =>
          detail.stage === 'prune' &&
          detail.paths.some((each) => startsWith(path, each)) &&
          placeKey(subject!) === placeKey(place),
      )
    if (step === undefined) return []
    const title = `Dropped by the API server: the ${step.detail.definedBy ?? 'kind'}’s schema has no such field`
    return [{ kind: 'blocked', title, step, source: step.detail.node?.keyRange, causes: [] }]
  }

  private unresolved(place: Place, path: Path): Link[] {
    const references = this.inquiry.steps(this.inquiry.ended(place.ref), 'reference')
    const waiting = references.find(({ outcome }) => outcome === 'waiting')
    return waiting && references.some(({ detail }) => startsWith(path, detail.field)) ? [this.reference(waiting)] : []
  }

  /** A reference that could not be resolved, and what it looked at. */
  reference(step: Step<'reference'>): Link {
    const { tracer, run } = this.inquiry
    const [asked, ...targets] = step.reads
    const empty = targets.filter(({ document, path }) => !valueAt(document, path))
    const causes = empty.map((read): Link => {
      const { kind, name } = read.place.ref
      return read.document
        ? this.of(read)
        : (this.awaited(step, name)[0] ?? { kind: 'absent', title: `There is no ${kind} named ${name}`, causes: [] })
    })
    const link = blockedAt(step, `Waits for a ${step.detail.target.kind}`, [
      ...causes,
      ...(targets.length === 0 ? this.awaited(step) : []),
      ...(asked && empty.every(({ document }) => !document) ? [tracer.read(asked, step.start)] : []),
    ])
    const source = asked && sourceOf(run.timeline, asked.place, asked.path, step.start)
    return { ...link, field: { place: step.subject!, path: step.detail.field }, source }
  }

  /** Resources of a reference's kind that the same XR composes, and has not created. */
  private awaited({ subject, detail }: Step<'reference'>, name?: string): Link[] {
    const { roster, run, now } = this.inquiry
    const owner = roster.at(subject)?.parent
    return roster.members.flatMap((member) => {
      const write = member.parent === owner && member.desired ? run.timeline.lastWrite(member.desired, now) : undefined
      const object = write?.after ?? write?.before
      const fits =
        object?.kind === detail.target.kind && (name === undefined || stringAt(object, 'metadata', 'name') === name)
      return fits && this.inquiry.refOf(member) === undefined ? this.unready(member) : []
    })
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
