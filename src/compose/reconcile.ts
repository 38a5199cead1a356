import { GoError, goMessage, wrap } from '../go/error.ts'
import { loadOnce } from '../go/load-once.ts'
import { listAt, mapAt, stringAt, withValueAt } from '../go/path.ts'
import { jsonEqual, type ValueMap } from '../go/value.ts'
import { within } from '../go/within.ts'
import { annotation, controllerOf, isDeleting, nameOf, withFinalizer, type KubeObject } from '../kube/object.ts'
import { ApiError } from '../kube/store.ts'
import { inCluster, inDesired, type ObjectRef } from '../trace/place.ts'
import type { Recorder } from '../trace/recorder.ts'
import { fieldRange } from '../trace/source.ts'
import type { Document } from '../workspace/workspace.ts'
import type { Composed, ComposeEvent, Pass } from './composer.ts'
import { MANAGER, type Control } from './control.ts'
import { isLegacy, isNative, xrdOf } from './definition.ts'
import { composePipeline } from './pipeline/compose.ts'
import { markComposed, markUndetermined } from './readiness.ts'
import { publishSecret } from './publish.ts'
import { connectionSecretOf } from './secrets.ts'
import { selectComposition } from './select.ts'
import { DELETING, isPaused, PAUSED, reconcileError, RESPONSIVE, SUCCESS, withMarks } from './status.ts'

const nativeModule = (): Promise<typeof import('./native/index.ts')> => import('./native/index.ts')
const nestingModule = (): Promise<typeof import('./nesting.ts')> => import('./nesting.ts')

const FINALIZER = 'composite.apiextensions.crossplane.io'
const CANNOT_COMPOSE = 'cannot compose resources'

export interface Reconciled {
  readonly events: readonly ComposeEvent[]
  /** The pipeline's context after its last step. */
  readonly context?: ValueMap | undefined
  /** Why the reconcile failed, in Crossplane's words. */
  readonly error?: string | undefined
}

async function setFinalizer(pass: Pass, present: boolean): Promise<void> {
  const next = withFinalizer(pass.xr, FINALIZER, present)
  if (next === pass.xr || pass.control.render !== undefined) return
  pass.xr = await within(
    `cannot ${present ? 'add' : 'remove'} composite resource finalizer: cannot update object`,
    () => pass.control.store.update(next, { manager: MANAGER, step: pass.step }),
  )
}

function noteReconcileRequest(pass: Pass): void {
  const token = annotation(pass.xr, 'crossplane.io/reconcile-requested-at')
  if (!token || stringAt(pass.xr, 'status', 'lastHandledReconcileAt') === token) return
  pass.events.push({ severity: 'Normal', reason: 'ReconcileRequestHandled', message: 'Handling reconcile request' })
  pass.xr = withValueAt(pass.xr, ['status', 'lastHandledReconcileAt'], token)
}

/** The composer for a Composition, bound to it. Throws a `GoError` for one that Crossplane would not have stored. */
async function composerFor(pass: Pass, composition: Document): Promise<() => Promise<Composed>> {
  const { crossplane } = pass.control
  if (!isNative(composition, crossplane)) return () => composePipeline(pass, composition)
  if (crossplane === 'v2') {
    const message = `Composition "${nameOf(composition.value)}" uses spec.resources, which Crossplane 2 does not have`
    const source = fieldRange(composition.source.at('spec', 'resources'))
    pass.step.begin('select', 'Check the mode', {}, { source }).end('failed', message)
    throw new GoError(message)
  }
  const { admit, compose } = await loadOnce(nativeModule)
  const admitted = await admit(composition, pass.step)
  return () => compose(pass, admitted)
}

async function publishConnection(pass: Pass, { connectionDetails }: Composed): Promise<void> {
  const { control, xr, step } = pass
  if (!pass.legacy || control.render !== undefined || connectionSecretOf(xr) === undefined) return
  const keys = listAt(xrdOf(control, pass.ref)?.value, 'spec', 'connectionSecretKeys')
  const allowed = Object.entries(connectionDetails).filter(([key]) => keys.length === 0 || keys.includes(key))
  const published = await within('cannot publish connection details: cannot apply connection secret', () =>
    publishSecret(xr, Object.fromEntries(allowed), 'patch', control.store, step),
  )
  if (published) pass.xr = withValueAt(xr, ['status', 'connectionDetails', 'lastPublishedTime'], control.now)
}

function isInvalid(error: unknown): boolean {
  return error instanceof ApiError ? error.reason === 'Invalid' : error instanceof Error && isInvalid(error.cause)
}

/** Does all but write the status. Gives undefined for an XR that is paused or being deleted. */
async function converge(pass: Pass): Promise<Composed | undefined> {
  const { control } = pass
  if (control.crossplane === 'v2') pass.xr = withMarks(pass.xr, control, RESPONSIVE)
  if (isPaused(pass.xr)) {
    const message = 'Reconciliation is paused via the pause annotation'
    pass.events.push({ severity: 'Normal', reason: 'ReconciliationPaused', message })
    pass.xr = withMarks(pass.xr, control, PAUSED)
    pass.step.end('skipped', message)
    return undefined
  }
  if (control.crossplane === 'v2') noteReconcileRequest(pass)
  if (isDeleting(pass.xr)) {
    pass.xr = withMarks(pass.xr, control, DELETING)
    await setFinalizer(pass, false)
    pass.xr = withMarks(pass.xr, control, SUCCESS)
    return undefined
  }
  await setFinalizer(pass, true)
  const composition = await selectComposition(pass)
  if (control.render === undefined && controllerOf(pass.xr) !== undefined)
    (await loadOnce(nestingModule)).checkNesting(pass)
  const compose = await composerFor(pass, composition)
  const composed = await within(CANNOT_COMPOSE, compose)
  await publishConnection(pass, composed)
  markComposed(pass, composed)
  return composed
}

function markFailed(pass: Pass, failure: unknown): void {
  const composing = goMessage(failure).startsWith(CANNOT_COMPOSE)
  // Crossplane keeps the API server's list of errors out of the condition, as its order changes with every request.
  const hidden = composing && isInvalid(failure)
  const message = hidden ? `${CANNOT_COMPOSE}: some resources were invalid, check events` : goMessage(failure)
  pass.xr = withMarks(pass.xr, pass.control, reconcileError(message))
  if (composing) markUndetermined(pass)
}

/** Writes the XR's status, and gives the API server's message if it refuses. */
async function writeStatus(
  pass: Pass,
  composed: Composed | undefined,
  before: KubeObject,
): Promise<string | undefined> {
  const { control, events, xr } = pass
  const step = pass.step.begin('conditions', 'Set conditions', { events, resources: composed?.resources ?? [] })
  if (control.crossplane === 'v1') step.read(inDesired(pass.ref), xr)
  if (pass.detached) {
    step.end('skipped', 'metadata.resourceVersion: Invalid value: 0x0: must be specified for an update')
    return undefined
  }
  const unchanged = composed !== undefined && jsonEqual(mapAt(before, 'status'), mapAt(xr, 'status'))
  if ((unchanged && control.crossplane === 'v2') || control.store.get(pass.ref) === undefined) return undefined
  try {
    await control.store.update(xr, { manager: MANAGER, step, subresource: 'status' })
    return undefined
  } catch (error) {
    step.end('failed', goMessage(error))
    return wrap('cannot update composite resource status', error).message
  }
}

/** One pass of Crossplane's controller over an XR, as a `reconcile` step under `parent`. It throws no `GoError`. */
export async function reconcileComposite(ref: ObjectRef, control: Control, parent: Recorder): Promise<Reconciled> {
  const xr = control.store.get(ref)
  if (xr === undefined) return { events: [] }
  const title = `${ref.kind} ${ref.name}`
  const step = parent.begin('reconcile', title, { controller: 'composite' }, { subject: inCluster(ref) })
  const pass: Pass = { control, step, ref, xr, legacy: isLegacy(control, xr), events: [], conditions: [] }
  let composed: Composed | undefined
  let failure: string | undefined
  try {
    composed = await converge(pass)
  } catch (thrown) {
    failure = goMessage(thrown)
    markFailed(pass, thrown)
  }
  const refusal = await writeStatus(pass, composed, xr)
  const error = failure ?? refusal
  if (error !== undefined) step.end('failed', error)
  return { events: pass.events, context: composed?.context, error }
}
