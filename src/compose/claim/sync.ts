import { GoError } from '../../go/error.ts'
import { mapAt, stringAt, valueAt, withValueAt } from '../../go/path.ts'
import { compact, isMap, type ValueMap } from '../../go/value.ts'
import { within } from '../../go/within.ts'
import { annotation, EXTERNAL_NAME, refOf, withAnnotation, type KubeObject } from '../../kube/object.ts'
import { inCluster, type ObjectRef, type TypeRef } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import { attempt } from '../attempt.ts'
import { MANAGER, type Control } from '../control.ts'
import { xrdOf } from '../definition.ts'
import { writeReference } from '../machinery.ts'
import { CLAIM_NAME_LABEL, CLAIM_NAMESPACE_LABEL, stringsOf, type Strings } from '../metadata.ts'
import { withGeneratedName } from '../names.ts'

const CLAIM_MANAGER = 'apiextensions.crossplane.io/claim'

/** The fields of a claim's spec that never reach its XR. */
const CLAIM_ONLY = ['compositeDeletePolicy', 'resourceRef', 'writeConnectionSecretToRef']
/** The fields of an XR's status that never reach its claim. */
const COMPOSITE_ONLY = ['conditions', 'connectionDetails', 'claimConditionTypes']

/** One reconcile of one claim. */
export interface Binding {
  readonly control: Control
  /** The `reconcile` step. */
  readonly step: Recorder
  readonly ref: ObjectRef
  /** The type of its XR. */
  readonly type: TypeRef
  /** The claim as the reconciler holds it. */
  claim: KubeObject
}

function without(map: ValueMap, keys: readonly string[]): ValueMap {
  return Object.fromEntries(Object.entries(map).filter(([key]) => !keys.includes(key)))
}

/** Labels or annotations, but for those whose prefix Kubernetes reserves. */
function shared({ claim, control }: Binding, key: 'labels' | 'annotations'): Strings {
  const entries = Object.entries(stringsOf(claim, key, control.crossplane))
  return Object.fromEntries(entries.filter(([name]) => !/^[^/]*(kubernetes|k8s)\.io(\/|$)/.test(name)))
}

function isEnforced({ control, type }: Binding): boolean {
  return mapAt(xrdOf(control, type)?.value, 'spec', 'enforcedCompositionRef') !== undefined
}

/** The fields of the XR that the claim owns. An external name that the XR already has wins over the claim's. */
function desiredComposite(binding: Binding, xr: KubeObject | undefined): KubeObject {
  const { claim, control, ref, type } = binding
  const spec = mapAt(claim, 'spec')
  if (spec === undefined) throw new GoError('claim spec was not an object')
  const kept = [
    ...CLAIM_ONLY,
    ...(control.crossplane === 'v1' ? ['publishConnectionDetailsTo'] : []),
    ...(isEnforced(binding) ? ['compositionRef'] : []),
    ...(stringAt(xr, 'spec', 'compositionUpdatePolicy') === 'Manual' ? [] : ['compositionRevisionRef']),
  ]
  const externalName = annotation(xr, EXTERNAL_NAME) || undefined
  const annotations = { ...shared(binding, 'annotations'), ...compact({ [EXTERNAL_NAME]: externalName }) }
  const name = stringAt(spec, 'resourceRef', 'name') || undefined
  const metadata = compact({
    name,
    generateName: name === undefined ? `${ref.name}-` : undefined,
    annotations: Object.keys(annotations).length > 0 ? annotations : undefined,
    labels: {
      ...shared(binding, 'labels'),
      [CLAIM_NAME_LABEL]: ref.name,
      [CLAIM_NAMESPACE_LABEL]: ref.namespace ?? '',
    },
  })
  const desired = { ...type, metadata, spec: { ...without(spec, kept), claimRef: claimReference(ref) } }
  return withGeneratedName(desired, ref.namespace ?? '', control)
}

export function claimReference({ apiVersion, kind, name, namespace = '' }: ObjectRef): ValueMap {
  return { apiVersion, kind, name, namespace }
}

/** The claim with what Crossplane has settled on its XR: the external name, the Composition and its revision. */
function withChoicesOf(xr: KubeObject | undefined, binding: Binding): KubeObject {
  let { claim } = binding
  const has = (field: string): boolean => valueAt(claim, ['spec', field]) !== undefined
  const copy = (field: string): void => {
    const value = mapAt(xr, 'spec', field)
    if (value !== undefined) claim = withValueAt(claim, ['spec', field], value)
  }
  const externalName = annotation(xr, EXTERNAL_NAME)
  if (externalName) claim = withAnnotation(claim, EXTERNAL_NAME, externalName)
  if (!has('compositionRef') || isEnforced(binding)) copy('compositionRef')
  if (!has('compositionRevisionSelector') && binding.control.crossplane === 'v2') copy('compositionRevisionSelector')
  if (stringAt(xr, 'spec', 'compositionUpdatePolicy') === 'Automatic') copy('compositionRevisionRef')
  return claim
}

async function syncComposite(binding: Binding, xr: KubeObject | undefined, step: Recorder): Promise<KubeObject> {
  const { store } = binding.control
  const desired = desiredComposite(binding, xr)
  const bound = withValueAt(withChoicesOf(xr, binding), ['spec', 'resourceRef'], writeReference(refOf(desired)))
  if (xr !== undefined) {
    step.read(inCluster(refOf(xr)), xr)
    store.releaseFields?.(refOf(xr), CLAIM_MANAGER)
  }
  binding.claim = await within('cannot update claim', () => store.update(bound, { manager: MANAGER, step }))
  step.read(inCluster(binding.ref), binding.claim)
  return within('cannot apply composite resource', () => store.apply(desired, { manager: CLAIM_MANAGER, step }))
}

async function syncStatus(binding: Binding, xr: KubeObject, status: ValueMap, step: Recorder): Promise<void> {
  const own = mapAt(binding.claim, 'status')
  const kept = compact({ conditions: own?.conditions, connectionDetails: own?.connectionDetails })
  const claim = { ...binding.claim, status: { ...without(status, COMPOSITE_ONLY), ...kept } }
  step.read(inCluster(refOf(xr)), xr)
  binding.claim = claim
  binding.claim = await within('cannot update claim status', () =>
    binding.control.store.update(claim, { manager: MANAGER, step, subresource: 'status' }),
  )
}

/** Sends the claim's spec to its XR, making one if need be, and the XR's status back. Gives the XR as stored. */
export async function sync(binding: Binding, existing: KubeObject | undefined): Promise<KubeObject> {
  const down = binding.step.begin('sync', 'Claim → XR', { to: 'composite' })
  const xr = await attempt(down, () => syncComposite(binding, existing, down))
  const { status } = xr
  if (isMap(status)) {
    const up = binding.step.begin('sync', 'XR status → claim', { to: 'claim' })
    await attempt(up, () => syncStatus(binding, xr, status, up))
  }
  return xr
}
