import { groupBy } from '../../go/group-by.ts'
import { inDesired, objectKey, type ObjectRef } from '../../trace/place.ts'
import { lastIdOf, stepsOfKind, type Step, type StepKind } from '../../trace/step.ts'
import { rosterOf, type Member, type Roster } from '../roster.ts'
import type { Run } from '../rule.ts'
import type { Moment } from '../timeline.ts'
import type { Link } from './link.ts'
import type { Tracer } from './tracer.ts'
import { tracerOf } from './value.ts'

/** What lies further behind than this many questions is left to be asked there. */
const MAX_DEPTH = 200

/** A search for what stands in the way, in the world as it is after one step. */
export class Inquiry {
  readonly run: Run
  readonly roster: Roster
  readonly tracer: Tracer
  readonly now: Moment
  private readonly last: number
  private readonly reconciles: ReadonlyMap<string, readonly Step<'reconcile'>[]>
  private readonly answers = new Map<string, Link | undefined>()
  private readonly kinds = new Map<Step, ReadonlyMap<StepKind, readonly Step[]>>()
  private depth = 0

  constructor(run: Run, step: Step) {
    this.run = run
    this.roster = rosterOf(run)
    this.tracer = tracerOf(run)
    this.now = run.timeline.after(step)
    this.last = lastIdOf(step)
    const begun = stepsOfKind(run.trace, 'reconcile').filter(({ id }) => id <= this.last)
    this.reconciles = groupBy(begun, ({ subject }) => objectKey(subject!.ref))
  }

  /** An object's latest reconcile, which may be under way. */
  current(ref: ObjectRef | undefined): Step<'reconcile'> | undefined {
    return ref && this.reconciles.get(objectKey(ref))?.at(-1)
  }

  /** An object's latest reconcile that has ended, or else the one under way. */
  ended(ref: ObjectRef | undefined): Step<'reconcile'> | undefined {
    const all = ref && this.reconciles.get(objectKey(ref))
    return all?.findLast((step) => lastIdOf(step) <= this.last) ?? all?.at(-1)
  }

  /** The steps of a kind that have begun within another. */
  steps<Kind extends StepKind>(outer: Step | undefined, kind: Kind): readonly Step<Kind>[] {
    if (outer === undefined) return []
    let groups = this.kinds.get(outer)
    if (groups === undefined) {
      groups = groupBy(
        this.run.trace.steps.slice(outer.id, Math.min(lastIdOf(outer), this.last) + 1),
        (step) => step.kind,
      )
      this.kinds.set(outer, groups)
    }
    return (groups.get(kind) ?? []) as readonly Step<Kind>[]
  }

  /** The object that a member is in the cluster now. */
  refOf({ objects }: Member): ObjectRef | undefined {
    return objects.findLast((ref) => this.run.timeline.documentAt({ store: 'cluster', ref }, this.now) !== undefined)
  }

  composedAs(xr: ObjectRef, name: string): Member | undefined {
    const member = this.roster.at(inDesired(xr, name))
    return member?.desired?.resource === name && objectKey(member.desired.ref) === objectKey(xr) ? member : undefined
  }

  /** Answers each question once. One that turns up within its own answer is a circle. */
  once(question: string, about: string, answer: () => Link): Link {
    if (this.answers.has(question)) {
      return (
        this.answers.get(question) ?? {
          kind: 'blocked',
          title: `That leads back to ${about}: these wait for each other`,
          causes: [],
        }
      )
    }
    if (this.depth >= MAX_DEPTH) return { kind: 'blocked', title: `Ask about ${about} to go further`, causes: [] }
    this.answers.set(question, undefined)
    this.depth++
    const link = answer()
    this.depth--
    this.answers.set(question, link)
    return link
  }
}

/** A step that did not do its work, in the real program's words. */
export function blockedAt(step: Step, title: string, causes: readonly Link[] = []): Link {
  return { kind: 'blocked', title, detail: step.message, step, source: step.source, causes }
}
