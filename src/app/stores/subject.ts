import type { Place } from '../../trace/place.ts'
import type { Step } from '../../trace/step.ts'
import { cloudObjectsAt } from '../resources/cloud-objects.ts'
import { chosenAmong, presentAt, type Present } from '../resources/present.ts'
import type { Session } from '../worker/session.ts'

// What a selected resource is in each store. This runs in the worker.

export interface Subject {
  /** Undefined for a cloud object that nothing manages. */
  readonly present: Present | undefined
  readonly state: Place | undefined
  readonly cloud: Place | undefined
}

export function subjectAt({ run }: Session, step: Step, resource: string | undefined): Subject {
  const all = presentAt(run, step)
  const { managed, unmanaged } = cloudObjectsAt(run, all, run.timeline.after(step))
  const stray = unmanaged.get(resource ?? '')
  const present = stray ? undefined : chosenAmong(all, resource)
  const state: Place | undefined = present?.ref && { store: 'state', ref: present.ref }
  return { present, state, cloud: stray ?? managed.get(present?.member.id ?? '') }
}
