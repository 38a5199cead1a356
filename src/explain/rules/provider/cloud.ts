import { stringAt, valueAt } from '../../../go/path.ts'
import { jsonEqual } from '../../../go/value.ts'
import { annotation, EXTERNAL_NAME } from '../../../kube/object.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import { inCluster, objectKey } from '../../../trace/place.ts'
import { enclosing, lastBelow, stepsOfKind, type Write } from '../../../trace/step.ts'
import { listNames, showValue } from '../../../trace/wording.ts'
import { sourceOf } from '../../origin.ts'
import type { Run } from '../../rule.ts'
import { cloudOf, concludedPhases, fieldName, nameIn, sourceAt, specPathOf, standingsOf } from './standing.ts'

/** The cloud was sent the result of a state function that changes its own result, such as a hash. */
export function* cloudDiffers(run: Run): Iterable<Diagnostic> {
  for (const standing of standingsOf(run)) {
    const early = lastBelow(standing.pass, 'state-function')
    const cloud = early && cloudOf(standing)
    if (early === undefined || cloud === undefined) continue
    for (const [name, sent] of Object.entries(early.detail.values)) {
      const path = specPathOf(standing, [name])
      const written = early.detail.written[name] ?? null
      const isLost =
        !jsonEqual(sent, written) && jsonEqual(cloud[name], sent) && !jsonEqual(standing.state?.[name], sent)
      if (path === undefined || !isLost) continue
      yield {
        code: 'cloud-differs-from-spec',
        severity: 'error',
        message:
          `The cloud did not receive the ${fieldName(path)} of ${standing.name}: it holds ${showValue(sent)}, not ` +
          `${showValue(written, 40)}. This Upjet release applies the field's state function before the diff and ` +
          'again within it, so no diff ever shows. Upgrade the provider.',
        source: sourceAt(standing, path),
        step: early.id,
      }
    }
  }
}

export function* driftLeftAlone(run: Run): Iterable<Diagnostic> {
  for (const standing of standingsOf(run)) {
    const { pass, state, name } = standing
    if (pass.kind !== 'reconcile' || pass.detail.summary !== 'drifted') continue
    const plan = lastBelow(pass, 'plan')
    const changes = state === undefined ? [] : (plan?.detail.plan.changes ?? [])
    const paths = changes.map(({ path }) => specPathOf(standing, path.slice(0, 1))).filter((path) => path !== undefined)
    const what =
      state === undefined
        ? 'it has no cloud object, and its managementPolicies lack Create'
        : `the cloud differs in ${listNames([...new Set(paths.map(fieldName))])}, and its managementPolicies lack Update`
    yield {
      code: 'drift-left-alone',
      severity: 'info',
      message: `${name} is Synced, yet ${what}.`,
      source: sourceAt(standing, paths[0] ?? ['spec', 'managementPolicies']),
      step: (plan ?? pass).id,
    }
  }
}

export function* assumedToExist(run: Run): Iterable<Diagnostic> {
  const { trace, timeline } = run
  for (const { detail, subject, id, start } of stepsOfKind(trace, 'seed')) {
    if (detail.live || subject === undefined) continue
    yield {
      code: 'assumed-to-exist',
      severity: 'info',
      message:
        `${nameIn(run, subject.ref)} imports "${detail.id}", which is taken to exist, with made-up values where its ` +
        "spec has none. To give it real ones, list it under the Scenario's cloud.",
      source: sourceOf(timeline, subject, ['metadata', 'annotations', EXTERNAL_NAME], start),
      step: id,
    }
  }
}

/** Cloud objects that a managed resource once stood for, and none does at the end. */
export function* unmanagedObjects(run: Run): Iterable<Diagnostic> {
  const [phase] = concludedPhases(run)
  if (phase === undefined) return
  const standings = standingsOf(run).filter((standing) => standing.phase === phase)
  const managed = new Set(
    standings.map(({ state, object }) => stringAt(state, 'id') ?? annotation(object, EXTERNAL_NAME)),
  )
  const byKey = new Map(standings.map((standing) => [objectKey(standing.ref), standing]))
  for (const write of run.timeline.worldAt(run.timeline.after(phase))) {
    const { store, ref, resource: id } = write.place
    if (store !== 'cloud' || write.after === undefined || ref.apiVersion === '' || managed.has(id)) continue
    const owner = byKey.get(objectKey(ref))
    if (owner === undefined) yield* leftBehind(run, write)
    else if (owner.state !== undefined) {
      yield {
        code: 'unmanaged-cloud-object',
        severity: 'warning',
        message:
          `"${id}" is still in the cloud, but nothing manages it: ${owner.name} lost track of it and now stands for ` +
          `${showValue(valueAt(owner.state, ['id']) ?? '')}. Delete it in the cloud, or import it by its external name.`,
        source: sourceAt(owner),
        step: run.timeline.history(write.place)[0]?.step.id,
      }
    }
  }
}

function* leftBehind(run: Run, { place }: Write): Iterable<Diagnostic> {
  const { timeline } = run
  const removal = timeline.lastWrite(inCluster(place.ref))
  if (removal === undefined || removal.after !== undefined) return
  const pass = enclosing(removal.step, 'reconcile')
  const intended = pass?.detail.summary === 'orphaned'
  const why = intended ? 'its policies forbid deleting it' : 'the provider no longer knew of it'
  yield {
    code: intended ? 'orphaned-cloud-object' : 'unmanaged-cloud-object',
    severity: intended ? 'info' : 'warning',
    message: `"${place.resource}" stays in the cloud with nothing to manage it: ${nameIn(run, place.ref)} was deleted, and ${why}.`,
    source: sourceOf(timeline, inCluster(place.ref), ['kind'], removal.index),
    step: (pass ?? removal.step).id,
  }
}
