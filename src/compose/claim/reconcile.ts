import { GoError, goMessage, wrap } from '../../go/error.ts'
import { mapAt, stringAt, stringsAt, withValueAt } from '../../go/path.ts'
import { quote } from '../../go/quote.ts'
import { jsonEqual } from '../../go/value.ts'
import { within } from '../../go/within.ts'
import { conditionOf, type Condition } from '../../kube/conditions.ts'
import { controllerOf, isDeleting, nameOf, refOf, withFinalizer, type KubeObject } from '../../kube/object.ts'
import { inCluster, type ObjectRef } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import { MANAGER, type Control } from '../control.ts'
import { claimedType } from '../definition.ts'
import { otherController } from '../metadata.ts'
import { publishSecret } from '../publish.ts'
import { connectionSecretOf, secretData } from '../secrets.ts'
import { AVAILABLE, DELETING, isPaused, PAUSED, PAUSED_MESSAGE, reconcileError, SUCCESS, withMarks } from '../status.ts'
import { claimReference, sync, type Binding } from './sync.ts'

const FINALIZER = 'finalizer.apiextensions.crossplane.io'

const WAITING: Condition = {
  type: 'Ready',
  status: 'False',
  reason: 'Waiting',
  message: 'Claim is waiting for composite resource to become Ready',
}

function mark(binding: Binding, ...conditions: Condition[]): void {
  binding.claim = withMarks(binding.claim, binding.control, ...conditions)
}

async function setFinalizer(binding: Binding, present: boolean): Promise<void> {
  const { claim, control, step } = binding
  const next = withFinalizer(claim, FINALIZER, present)
  if (next === claim) return
  const failure = present ? 'cannot add finalizer to claim' : 'cannot remove finalizer from claim'
  binding.claim = await within(`${failure}: cannot update object`, () =>
    control.store.update(next, { manager: MANAGER, step }),
  )
}

/** The XR that the claim names, if it exists. Throws a `GoError` for one that belongs to another claim. */
function boundComposite({ claim, control, ref, type }: Binding): KubeObject | undefined {
  const name = stringAt(claim, 'spec', 'resourceRef', 'name')
  const xr = name ? control.store.get({ ...type, name }) : undefined
  const other = mapAt(xr, 'spec', 'claimRef')
  if (xr === undefined || other === undefined || jsonEqual(other, claimReference(ref))) return xr
  throw new GoError(
    `refusing to operate on composite resource ${quote(nameOf(xr))} that is not bound to this claim: ` +
      `bound to claim ${quote(stringAt(other, 'name') ?? '')}`,
  )
}

/** Deletes the XR and lets the claim go: at once, or under `Foreground` when the XR and all that it owns have gone. */
async function release(binding: Binding, xr: KubeObject | undefined): Promise<void> {
  const { control, step } = binding
  mark(binding, DELETING)
  if (xr !== undefined) {
    const foreground = stringAt(binding.claim, 'spec', 'compositeDeletePolicy') === 'Foreground'
    if (!foreground || !isDeleting(xr)) {
      await within('cannot delete bound composite resource', () =>
        control.store.delete(refOf(xr), { manager: MANAGER, step }, foreground ? 'Foreground' : 'Background'),
      )
    }
    if (foreground) return step.end('waiting', 'Waiting for the XR to finish deleting (foreground deletion)')
  }
  await setFinalizer(binding, false)
  mark(binding, SUCCESS)
}

/** Copies the XR's connection Secret to the claim's, and says whether that changed anything. */
async function propagateSecret({ claim, control, step }: Binding, xr: KubeObject): Promise<boolean> {
  const from = connectionSecretOf(xr)
  if (from === undefined || connectionSecretOf(claim) === undefined) return false
  const secret = control.store.get(from)
  step.read(inCluster(from), secret, ['data'])
  if (secret === undefined) {
    throw new GoError(`cannot get composite resource's connection secret: secrets ${quote(from.name)} not found`)
  }
  if (controllerOf(secret) === undefined || otherController(secret, xr) !== undefined) {
    throw new GoError('cannot establish control of existing connection secret')
  }
  return within('cannot create or update connection secret', () =>
    publishSecret(claim, secretData(secret), 'update', control.store, step),
  )
}

async function converge(binding: Binding): Promise<void> {
  if (isPaused(binding.claim)) {
    mark(binding, PAUSED)
    return binding.step.end('skipped', PAUSED_MESSAGE)
  }
  const existing = boundComposite(binding)
  if (isDeleting(binding.claim)) return release(binding, existing)
  await setFinalizer(binding, true)
  const xr = await within('cannot bind and sync claim with composite resource', () => sync(binding, existing))
  const shared = stringsAt(xr, 'status', 'claimConditionTypes')
  mark(binding, SUCCESS, ...shared.map((type) => conditionOf(xr, type) ?? { type, status: 'Unknown', reason: '' }))
  if (conditionOf(xr, 'Ready')?.status !== 'True') return mark(binding, WAITING)
  if (await within('cannot propagate connection details from composite resource', () => propagateSecret(binding, xr))) {
    binding.claim = withValueAt(
      binding.claim,
      ['status', 'connectionDetails', 'lastPublishedTime'],
      binding.control.now,
    )
  }
  mark(binding, AVAILABLE)
}

/** One pass of Crossplane's controller over a claim, as a `reconcile` step under `parent`. It throws no `GoError`. */
export async function reconcileClaim(ref: ObjectRef, control: Control, parent: Recorder): Promise<void> {
  const [claim, type] = [control.store.get(ref), claimedType(control, ref)]
  if (claim === undefined || type === undefined) return
  const step = parent.begin(
    'reconcile',
    `${ref.kind} ${ref.name}`,
    { controller: 'claim' },
    { subject: inCluster(ref) },
  )
  const binding: Binding = { control, step, ref, type, claim }
  try {
    await converge(binding)
  } catch (error) {
    step.end('failed', goMessage(error))
    mark(binding, reconcileError(goMessage(error)))
  }
  if (control.store.get(ref) === undefined) return
  try {
    await control.store.update(binding.claim, { manager: MANAGER, step, subresource: 'status' })
  } catch (error) {
    const { message } = wrap('cannot update claim status', error)
    if (step.outcome !== 'failed') step.end('failed', message)
  }
}
