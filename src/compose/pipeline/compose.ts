import { compareStrings } from '../../go/bytes.ts'
import { goMessage, wrap } from '../../go/error.ts'
import { withIntegers } from '../../go/numbers.ts'
import { quote } from '../../go/quote.ts'
import { sha256Hex } from '../../go/sha256.ts'
import { within } from '../../go/within.ts'
import { refOf, type KubeObject } from '../../kube/object.ts'
import { ApiError } from '../../kube/store.ts'
import { groupOf, inCluster, inDesired, type ObjectRef } from '../../trace/place.ts'
import { attempt } from '../attempt.ts'
import { warn, type ComposedResource, type Composer, type Pass } from '../composer.ts'
import { MANAGER } from '../control.ts'
import { withResourceRefs } from '../machinery.ts'
import { uidOf, withMetadata, withoutCompositeLabels } from '../metadata.ts'
import { typedConditions, withTypedConditions } from '../status.ts'
import { adopt } from './adopt.ts'
import { CANNOT_OBSERVE, observedState, observeResources } from './observe.ts'
import { runPipeline } from './run.ts'

const XR_MANAGER = 'apiextensions.crossplane.io/composite'
const COMPOSED_MANAGERS = 'apiextensions.crossplane.io/composed'

/** Each XR applies as a manager of its own, so that two XRs cannot both control one resource. */
function composedManager({ name, kind, apiVersion }: ObjectRef): string {
  const group = groupOf(apiVersion)
  return `${COMPOSED_MANAGERS}/${sha256Hex(name + (group === '' ? kind : `${kind}.${group}`))}`
}

async function collect({ control, ref: xr, step: parent }: Pass, name: string, object: KubeObject): Promise<void> {
  const ref = refOf(object)
  const step = parent.begin('collect', `Delete ${name}`, { name }, { subject: inCluster(ref) })
  const request = { manager: MANAGER, step }
  const what = `${quote(name)} (a ${ref.kind} named ${ref.name})`
  step.write(inDesired(xr, name), object, undefined)
  await attempt(step, async () => {
    await within(`cannot cleanup composed resource labels of resource ${what}`, () =>
      control.store.update(withoutCompositeLabels(object), request),
    )
    await within(`cannot delete composed resource ${what}`, () =>
      control.store.delete(ref, request, control.crossplane === 'v2' ? 'Foreground' : 'Background'),
    )
  })
}

async function applyReferences(pass: Pass, objects: readonly KubeObject[]): Promise<void> {
  const { apiVersion, kind, name, namespace } = pass.ref
  const key = (ref: ObjectRef): string => ref.apiVersion + ref.kind + ref.name + (ref.namespace ?? '')
  const refs = objects
    // An XR's CRD has no field for a reference's uid, so only `render` keeps one.
    .map((object) => ({ ...refOf(object), uid: pass.control.render ? uidOf(object) : '' }))
    .map((ref) => (namespace === undefined ? ref : { ...ref, namespace: undefined }))
    .sort((a, b) => compareStrings(key(a), key(b)))
  const bare = withMetadata(withMetadata({ apiVersion, kind }, 'name', name), 'namespace', namespace)
  const patch = withResourceRefs({ xr: bare, legacy: pass.legacy }, refs)
  await pass.control.store.apply(patch, { manager: XR_MANAGER, step: pass.step })
}

/** Says whether the store took the resource. Only an invalid one lets the reconcile go on. */
async function applyResource(pass: Pass, name: string, object: KubeObject, manager: string): Promise<boolean> {
  const step = pass.step.begin('apply', `Apply ${name}`, { name, object }, { subject: inCluster(refOf(object)) })
  step.read(inDesired(pass.ref, name), object)
  try {
    await pass.control.store.apply(object, { manager, step })
    return true
  } catch (error) {
    step.end('failed', goMessage(error))
    const failure = wrap(`cannot apply composed resource ${quote(name)}`, error)
    if (!(error instanceof ApiError && error.reason === 'Invalid')) throw failure
    warn(pass, failure.message)
    return false
  }
}

/** Sends the whole desired XR to the status subresource, which checks all of it and keeps only the status. */
async function applyStatus(pass: Pass, desired: KubeObject | undefined): Promise<void> {
  const { control, ref, xr } = pass
  const step = pass.step.begin('apply-status', 'Apply the status', null)
  step.read(inDesired(ref), desired)
  const identity = Object.entries({ name: ref.name, namespace: ref.namespace, uid: uidOf(xr) })
  const typed: KubeObject = { ...withIntegers(desired ?? {}), apiVersion: ref.apiVersion, kind: ref.kind }
  const patch = identity.reduce((result, [key, value]) => withMetadata(result, key, value), typed)
  const conditions = control.crossplane === 'v2' ? typedConditions(xr) : []
  pass.xr = conditions.length > 0 ? withTypedConditions(patch, conditions) : patch
  pass.detached = true
  pass.xr = await attempt(step, () =>
    control.store.apply(pass.xr, { manager: XR_MANAGER, step, subresource: 'status' }),
  )
  pass.detached = false
}

/** Composes an XR with a pipeline of functions. While a step cannot be run, nothing that exists is deleted. */
export const composePipeline: Composer = async (pass, composition) => {
  const observed = within(CANNOT_OBSERVE, () => observeResources(pass))
  const { desired, context, notRun } = await runPipeline(pass, composition, observedState(pass, observed))
  const objects = new Map<string, KubeObject>()
  for (const [name, { resource }] of desired.resources)
    objects.set(name, adopt(pass, name, resource, observed.get(name)))

  const referenced = [...objects.values()]
  for (const [name, object] of observed) {
    if (objects.has(name)) continue
    if (notRun.length > 0) referenced.push(object)
    else {
      const failure = 'cannot garbage collect composed resources that are no longer desired'
      await within(failure, () => collect(pass, name, object))
    }
  }
  const refs =
    pass.control.crossplane === 'v2' ? 'composed resource references' : 'composite resource spec.resourceRefs'
  await within(`cannot update ${refs}`, () => applyReferences(pass, referenced))

  // A resource that was made by other means must become the pipeline's alone, or a field that it drops would stay.
  for (const [name, object] of observed) {
    if (objects.has(name)) pass.control.store.releaseFields?.(refOf(object), COMPOSED_MANAGERS)
  }
  const manager = composedManager(pass.ref)
  const resources: ComposedResource[] = []
  for (const [name, object] of objects) {
    const synced = await applyResource(pass, name, object, manager)
    resources.push({ name, synced, ready: desired.resources.get(name)?.ready === true })
  }
  const { resource, connectionDetails = {}, ready } = desired.composite ?? {}
  await within('cannot apply composite resource status', () => applyStatus(pass, resource))
  return { resources, connectionDetails, ready, notRun, context }
}
