import { valueAt } from '../../go/path.ts'
import { conditionOf } from '../../kube/conditions.ts'
import { isDeleting } from '../../kube/object.ts'
import { inCluster, inDesired, type ObjectRef } from '../../trace/place.ts'
import { enclosing, type Read, type Step } from '../../trace/step.ts'
import type { Member } from '../roster.ts'
import { idlePatch } from './idle-patches.ts'
import { blockedAt, type Inquiry } from './inquiry.ts'
import type { Link } from './link.ts'
import { Absences } from './missing.ts'
import { argumentOf } from './provider.ts'
import { deepest } from './tracer.ts'
import { waitingReference } from './waiting-references.ts'

function because(title: string, step?: Step): Link {
  return { kind: 'blocked', title, step, causes: [] }
}

/** The innermost step that a failure began in. */
function rootOf(step: Step): Step {
  const inner = step.children.map(rootOf).findLast(({ outcome }) => outcome === 'failed')
  return inner ?? step
}

/** Explains resources that are not there, not Ready or not Synced. */
export class Readiness {
  readonly absences: Absences
  private readonly inquiry: Inquiry

  constructor(inquiry: Inquiry) {
    this.inquiry = inquiry
    this.absences = new Absences(inquiry, (member) => this.of(member))
  }

  of(member: Member): Link {
    const { inquiry } = this
    return inquiry.once(member.id, member.name, () => {
      const ref = inquiry.refOf(member)
      const removal = member.objects
        .map((each) => inquiry.run.timeline.lastWrite(inCluster(each), inquiry.now))
        .findLast(Boolean)
      if (ref === undefined && removal && !member.desired) return because(`${member.name} is deleted`, removal.step)
      if (ref === undefined)
        return { kind: 'blocked', title: `${member.name} is not created`, causes: this.uncreated(member) }
      const object = inquiry.run.timeline.documentAt(inCluster(ref), inquiry.now)!
      const [ready, synced] = [conditionOf(object, 'Ready'), conditionOf(object, 'Synced')]
      const step = inquiry.ended(ref)
      const isWell = ready?.status === 'True' && synced?.status !== 'False' && !isDeleting(object)
      if (isWell) return { kind: 'ready', title: `${member.name} is Ready`, step, causes: [] }
      const state = isDeleting(object)
        ? 'is being deleted'
        : ready?.status === 'True'
          ? 'is not Synced'
          : ready || synced
            ? 'is not Ready'
            : 'has no Ready condition'
      return { kind: 'blocked', title: `${member.name} ${state}`, step, causes: this.obstacles(member, ref) }
    })
  }

  /** The resources that an XR composes and holds back. In a pipeline they do not keep it from being Ready. */
  heldBy(xr: Member): Link[] {
    const { inquiry } = this
    const made = inquiry.steps(inquiry.ended(inquiry.refOf(xr)), 'resource')
    const members = new Set(made.flatMap(({ subject }) => inquiry.roster.at(subject) ?? []))
    return [...members].filter((member) => inquiry.refOf(member) === undefined).map((member) => this.of(member))
  }

  private obstacles(member: Member, ref: ObjectRef): Link[] {
    const { inquiry } = this
    const reconcile = inquiry.ended(ref)
    if (reconcile === undefined) {
      const isLater = inquiry.run.trace.steps.some(
        (step) => step.kind === 'reconcile' && inquiry.roster.at(step.subject) === member,
      )
      return [
        because(
          isLater
            ? 'Its controller has not reconciled it yet'
            : 'Patchbay has no controller for its kind. A status event in the Scenario can stand in for one',
        ),
      ]
    }
    const reference = inquiry.steps(reconcile, 'reference').find(({ outcome }) => outcome === 'waiting')
    if (reference !== undefined) return [waitingReference(this.absences, reference)]
    const refused = inquiry
      .steps(enclosing(reconcile, 'round'), 'cloud-write')
      .find((step) => step.outcome === 'failed' && inquiry.roster.at(step.subject) === member)
    if (refused !== undefined) return [this.failure(refused)]
    if (reconcile.outcome === 'failed') return [this.failure(rootOf(reconcile))]
    if (reconcile.outcome !== 'applied') return [blockedAt(reconcile, 'Its reconcile stops short')]
    if (member.role === 'xr') return this.composing(reconcile)
    const xr = member.role === 'claim' ? inquiry.roster.members.find(({ parent }) => parent === member) : undefined
    if (xr !== undefined) return [this.of(xr)]
    const isCreating = reconcile.detail.summary === 'created'
    return [
      because(
        isCreating
          ? 'Its creation has begun, and the next reconcile will observe it'
          : 'Its controller has not marked it Ready',
        reconcile,
      ),
    ]
  }

  private composing(reconcile: Step<'reconcile'>): Link[] {
    const { inquiry } = this
    const calls = inquiry.steps(reconcile, 'function')
    const notRun = calls.filter(({ outcome }) => outcome === 'not-run')
    const resources = inquiry.steps(reconcile, 'conditions')[0]?.detail.resources
    if (resources === undefined) return [because('Its first reconcile is under way', reconcile)]
    const labelled = new Map(inquiry.steps(reconcile, 'resource').map(({ title, subject }) => [title, subject]))
    const lacking = resources.flatMap(({ name, ready, synced }) => {
      const member = inquiry.roster.at(labelled.get(name) ?? inDesired(reconcile.subject!.ref, name))
      return member?.desired === undefined || (ready && synced) ? [] : this.uncounted(member, reconcile)
    })
    const decider = calls.find(({ detail }) => detail.response?.desired.composite?.ready === false)
    return [
      ...notRun.map((step) => blockedAt(step, `Patchbay did not run the step ${step.detail.step}`)),
      ...(decider
        ? [
            blockedAt(
              decider,
              `The step ${decider.detail.step} marks the XR as not ready`,
              this.heldBy(inquiry.roster.at(reconcile.subject)!),
            ),
          ]
        : []),
      ...lacking,
    ]
  }

  /** Why an XR's reconcile did not count one of its resources as ready. */
  private uncounted(member: Member, reconcile: Step<'reconcile'>): Link {
    const { inquiry } = this
    const own = this.of(member)
    const ref = inquiry.refOf(member)
    if (ref === undefined) return own
    const [stopped] = this.stops(member, reconcile)
    if (stopped !== undefined) return { kind: 'blocked', title: `${member.name} is not applied`, causes: [stopped] }
    const isAbout = (step: Step): boolean => inquiry.roster.at(step.subject) === member
    const check = inquiry.steps(reconcile, 'readiness').find((step) => isAbout(step) && step.outcome !== 'applied')
    if (check?.source !== undefined) {
      const causes = check.detail.type === 'MatchCondition' ? [own] : this.readsOf(check)
      return blockedAt(check, `A readiness check of ${member.name} does not pass`, causes)
    }
    const name = member.desired!.resource!
    const calls = inquiry.steps(reconcile, 'function')
    const decider = calls.find(({ detail }) => detail.response?.desired.resources.get(name)?.ready === false)
    if (decider !== undefined)
      return blockedAt(decider, `The step ${decider.detail.step} marks ${member.name} as not ready`)
    if (own.kind !== 'ready') return own
    const seen = inquiry.run.timeline.documentAt(inCluster(ref), reconcile.start)
    if (conditionOf(seen, 'Ready')?.status !== 'True')
      return because(`${member.name} turned Ready after the XR’s reconcile, and the next will see it`, own.step)
    const last = calls.at(-1)
    return {
      ...because(`${member.name} is Ready, but no step marks it so. End the pipeline with function-auto-ready`, last),
      source: last?.source,
    }
  }

  private uncreated(member: Member): Link[] {
    const { inquiry } = this
    const reconcile = inquiry.current(member.desired?.ref)
    if (reconcile === undefined) return []
    const stops = this.stops(member, reconcile)
    if (stops.length > 0) return stops
    if (reconcile.outcome === 'failed') return [this.failure(rootOf(reconcile))]
    const isMade = inquiry.steps(reconcile, 'resource').some(({ subject }) => inquiry.roster.at(subject) === member)
    return [
      because(isMade ? 'Its XR has not applied it yet' : 'Its XR’s latest reconcile did not compose it', reconcile),
    ]
  }

  /** What kept a reconcile from applying a resource. */
  private stops(member: Member, reconcile: Step<'reconcile'>): Link[] {
    const { inquiry } = this
    const name = member.desired!.resource!
    const isAbout = ({ subject }: Step): boolean => inquiry.roster.at(subject) === member
    const rules = inquiry.steps(reconcile, 'rule').flatMap((step) => {
      const { detail } = step
      if (detail.type === 'filter' && detail.removed.includes(name)) {
        return blockedAt(step, 'A filter removed it', this.readsOf(step))
      }
      if (detail.type !== 'hold' || !detail.held.includes(name)) return []
      // What an earlier entry holds back does not exist for this one.
      const earlier = step.parent?.children.find(({ source }) => source?.start === detail.waitsFor?.node.range.start)
      const held = earlier?.kind === 'rule' && earlier.detail.type === 'hold' ? earlier.detail.held : []
      const names = new Set([...detail.unready, ...held, detail.waitsFor?.pattern ?? ''])
      const awaited = [...names].flatMap((other) => inquiry.composedAs(member.desired!.ref, other) ?? [])
      return blockedAt(
        step,
        'The sequencer holds it back',
        awaited.map((other) => this.uncounted(other, reconcile)),
      )
    })
    return [
      ...inquiry
        .steps(reconcile, 'patch')
        .filter((step) => step.detail.holds && isAbout(step))
        .map((step) => idlePatch(this.absences, step)),
      ...rules,
      ...inquiry
        .steps(reconcile, 'apply')
        .filter((step) => step.outcome === 'failed' && isAbout(step))
        .map((step) => this.failure(rootOf(step))),
    ]
  }

  private read(read: Read, { start }: Step): Link {
    return valueAt(read.document, read.path) === undefined
      ? this.absences.of(read)
      : this.inquiry.tracer.read(read, start)
  }

  private readsOf(step: Step): Link[] {
    return deepest(step.reads, ({ path }) => path).map((read) => this.read(read, step))
  }

  /** A step that failed, with the values that it failed on where the trace names them. */
  private failure(step: Step): Link {
    const patch = enclosing(step, 'patch')
    if (patch !== undefined) return idlePatch(this.absences, patch)
    const { tracer } = this.inquiry
    const attributes =
      step.kind === 'validate-config'
        ? step.detail.problems.map(({ path }) => path)
        : step.kind === 'cloud-write' && step.detail.attribute
          ? [[step.detail.attribute]]
          : []
    const desired =
      step.kind === 'admission' ? (enclosing(step, 'apply') ?? enclosing(step, 'apply-status'))?.reads[0] : undefined
    const causes = [
      ...attributes.map(
        (path) =>
          argumentOf(tracer, step.subject!, path, step.start)?.causes?.[0] ??
          this.absences.of({ place: { store: 'config', ref: step.subject!.ref }, path }),
      ),
      ...(desired && step.kind === 'admission'
        ? step.detail.problems.map(({ path }) => this.read({ ...desired, path }, step))
        : []),
      ...(step.kind === 'action' ? this.readsOf(step) : []),
      ...(step.kind === 'adopt' ? [tracer.field(step.subject!, ['metadata', 'name'], step.start) ?? []].flat() : []),
    ]
    return blockedAt(step, `The step “${step.title}” failed`, causes)
  }
}
