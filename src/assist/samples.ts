import { rosterOf } from '../explain/roster.ts'
import type { Run } from '../explain/rule.ts'
import { valueAt } from '../go/path.ts'
import type { ValueMap } from '../go/value.ts'
import type { RunFunctionRequest } from '../trace/kinds/protocol.ts'
import { typeKey } from '../trace/place.ts'
import { lastIdOf, stepsOfKind, type Step } from '../trace/step.ts'
import { selectedXr } from './selected-xr.ts'

/** What one XR's last reconcile saw. */
export interface Sample {
  readonly xr: ValueMap | undefined
  /** By name in the Composition: as in the cluster, or else as desired. */
  readonly resources: ReadonlyMap<string, ValueMap>
  readonly environment: ValueMap | undefined
  /** By the name of the pipeline step. */
  readonly requests: ReadonlyMap<string, RunFunctionRequest>
}

/** By the type key of the XR. */
export type Samples = ReadonlyMap<string, Sample>

function sampleOf({ trace, timeline }: Run, reconcile: Step): Sample {
  const [place, end] = [reconcile.subject!, timeline.after(reconcile)]
  const resources = new Map<string, ValueMap>()
  const requests = new Map<string, RunFunctionRequest>()
  for (const step of trace.steps.slice(reconcile.id, lastIdOf(reconcile) + 1)) {
    if (step.kind === 'function') requests.set(step.detail.step, step.detail.request)
    if (step.kind !== 'resource' && step.kind !== 'apply') continue
    const document = step.subject && timeline.documentAt(step.subject, end)
    if (document !== undefined) resources.set(step.detail.name, document)
  }
  const environment = timeline.documentAt({ store: 'environment', ref: place.ref }, end)
  return { xr: timeline.documentAt(place, end), resources, environment, requests }
}

/**
 * Adds what a run saw. A half-typed line often fails the whole reconcile, just when its values are wanted, so a
 * reconcile that failed does not replace an earlier run's sample. Of several XRs of one kind, that of the selected
 * `resource` counts.
 */
export function withSamplesOf(run: Run, earlier: Samples, resource?: string): Samples {
  const [roster, selected] = [rosterOf(run), selectedXr(run, resource)]
  const selectedType = selected?.objects[0] && typeKey(selected.objects[0])
  const latest = new Map<string, Step>()
  for (const step of stepsOfKind(run.trace, 'reconcile')) {
    if (step.detail.controller !== 'composite' || step.subject === undefined) continue
    const key = typeKey(step.subject.ref)
    if (key === selectedType && roster.at(step.subject) !== selected) continue
    const xr = run.timeline.documentAt(step.subject, step.start)
    const isSound = step.outcome !== 'failed' && valueAt(xr, ['metadata', 'deletionTimestamp']) === undefined
    if (isSound || !(earlier.has(key) || latest.has(key))) latest.set(key, step)
  }
  return new Map([...earlier, ...[...latest].map(([key, step]) => [key, sampleOf(run, step)] as const)])
}
