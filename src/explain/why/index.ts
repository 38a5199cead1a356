import type { Step } from '../../trace/step.ts'
import type { Member } from '../roster.ts'
import type { Run } from '../rule.ts'
import { Inquiry } from './inquiry.ts'
import type { Field, Link } from './link.ts'
import { argumentOf } from './provider.ts'
import { Readiness } from './readiness.ts'
import { tracerOf } from './value.ts'

// The questions that a run can answer. Each is asked of the world after a step, by default at the end.

/** Why a field holds its value, or why it has none. */
export function whyField(run: Run, field: Field, step: Step = run.trace.steps[0]!): Link {
  const { place, path } = field
  const now = run.timeline.after(step)
  // A resource that is held back is seen as it was just before it was taken out.
  const last = place.store === 'desired' ? run.timeline.lastWrite(place, now) : undefined
  const moment = last !== undefined && last.after === undefined ? last.index : now
  return tracerOf(run).field(place, path, moment) ?? new Readiness(new Inquiry(run, step)).absences.of(field)
}

/** The same for a Terraform argument of a resource, also before the provider has converted it. */
export function whyArgument(run: Run, { place, path }: Field, step: Step = run.trace.steps[0]!): Link {
  const config: Field = { place: { store: 'config', ref: place.ref }, path }
  const now = run.timeline.after(step)
  const last = run.timeline.lastWrite(place, now)
  const sent = place.store === 'cluster' ? tracerOf(run).field(config.place, path, now) : undefined
  const account = sent ? undefined : argumentOf(tracerOf(run), place, path, last && !last.after ? last.index : now)
  return sent ?? (account && { causes: [], ...account }) ?? whyField(run, config, step)
}

export interface Standing {
  /** Whether it is Ready, and if not, why. */
  readonly readiness: Link
  /** The fields, and for an XR the resources, that its Composition provides for and did not make. */
  readonly missing: readonly Link[]
}

export function whyNotReady(run: Run, member: Member, step: Step = run.trace.steps[0]!): Standing {
  const readiness = new Readiness(new Inquiry(run, step))
  const held = member.role === 'xr' ? readiness.heldBy(member) : []
  return { readiness: readiness.of(member), missing: [...held, ...readiness.absences.gapsIn(member)] }
}
