import { compareStrings } from '../../go/bytes.ts'
import { goMessage } from '../../go/error.ts'
import { withIntegers } from '../../go/numbers.ts'
import { stringAt } from '../../go/path.ts'
import type { ValueMap } from '../../go/value.ts'
import { controllerOf, nameOf, namespaceOf, refOf, typeOf, type KubeObject } from '../../kube/object.ts'
import { inCluster } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import { pastedAt } from '../../trace/source.ts'
import { stepsOfKind } from '../../trace/step.ts'
import { documentsOf, type Document, type Workspace } from '../../workspace/workspace.ts'
import type { ComposeEvent } from '../composer.ts'
import type { Control } from '../control.ts'
import { isLegacy, isNative } from '../definition.ts'
import { withResourceRefs } from '../machinery.ts'
import { reconcileComposite } from '../reconcile.ts'
import { checkComposition, checkObserved } from './checks.ts'
import { choose, isAssigned, type Chosen } from './choose.ts'
import { loadXr } from './load.ts'
import { PlainStore } from './plain-store.ts'
import { printedResource, withFixedTimes } from './print.ts'
import { Refusal } from './refusal.ts'

export interface Rendered {
  /** The XR as the real command prints it. For a pipeline that is its name, its references and its status. */
  readonly composite?: KubeObject | undefined
  /** The XR that went in: made from the claim, if any, and with its defaults. */
  readonly input?: KubeObject | undefined
  /** By composition resource name, in the order of the names. */
  readonly composed: Readonly<Record<string, KubeObject>>
  readonly results: readonly ComposeEvent[]
  readonly context?: ValueMap | undefined
  readonly error?: string | undefined
}

export type RenderSetup = Pick<Control, 'workspace' | 'seed' | 'startTime' | 'runner'>

/** In a paste of a whole tree, the resources of a nested XR are not the top XR's to observe. */
function observedBy(xr: KubeObject, pasted: readonly Document[], workspace: Workspace): Document[] {
  return pasted.filter((document) => {
    const owner = controllerOf(document.value)
    const isOwn = owner === undefined || (stringAt(owner, 'name') === nameOf(xr) && owner.kind === xr.kind)
    return isOwn || isAssigned(workspace, document)
  })
}

function loadWorld(xr: KubeObject, chosen: Chosen, control: Control, store: PlainStore, root: Recorder): void {
  const { workspace } = control
  const pasted = documentsOf(workspace, 'observed').filter((each) => each !== chosen.subject)
  const observed = observedBy(xr, pasted, workspace)
  if (control.crossplane === 'v2') checkObserved(xr, observed, chosen)
  const step = root.begin('load', 'Read the other objects', null, { subject: inCluster(refOf(xr)) })
  const refs = observed.map(({ value }) => refOf(value))
  const listed = control.crossplane === 'v2' && namespaceOf(xr) ? refs.map(({ namespace, ...rest }) => rest) : refs
  store.load(refs.length > 0 ? withResourceRefs({ xr, legacy: isLegacy(control, xr) }, listed) : xr, step)
  for (const { value, source } of [...pasted, ...documentsOf(workspace, 'required')]) {
    store.load(value, step, pastedAt(source))
  }
  for (const { value, source } of documentsOf(workspace, 'credentials')) {
    store.load(
      typeOf(value).kind === '' ? { ...value, apiVersion: 'v1', kind: 'Secret' } : value,
      step,
      pastedAt(source),
    )
  }
  for (const { value, source } of documentsOf(workspace, 'context')) {
    step.write({ store: 'context', ref: refOf(xr) }, undefined, value, { origin: pastedAt(source) })
  }
}

async function renderChosen(chosen: Chosen, setup: RenderSetup, root: Recorder): Promise<Rendered> {
  const { composition, xrd } = chosen
  const crossplane = isNative(composition) ? 'v1' : 'v2'
  if (crossplane === 'v2') checkComposition(chosen)
  const store = new PlainStore(crossplane === 'v2')
  const now = new Date(setup.startTime).toISOString().replace(/\.\d+Z$/, 'Z')
  const context = Object.fromEntries(
    documentsOf(setup.workspace, 'context').flatMap(({ value }) => Object.entries(value)),
  )
  const definitions = { compositions: [composition], xrds: xrd === undefined ? [] : [xrd] }
  const control: Control = {
    ...setup,
    ...definitions,
    store,
    crossplane,
    round: 1,
    now,
    render: { composition, context },
  }
  const xr = loadXr(chosen, crossplane, store, root)
  const ref = refOf(xr)
  const input = store.get(ref)
  loadWorld(xr, chosen, control, store, root)

  const { events: results, context: last, error } = await reconcileComposite(ref, control, root)
  const composite = withFixedTimes(store.lastUpdated(ref) ?? store.get(ref) ?? xr, now)
  const composed = stepsOfKind(root.trace, 'apply')
    .map((step) => [step.detail.name, crossplane === 'v2' ? printedResource(step, now) : step.detail.object] as const)
    .sort(([a], [b]) => compareStrings(a, b))
  return {
    composite,
    input,
    composed: Object.fromEntries(composed),
    results,
    context: last && withIntegers(last),
    error,
  }
}

/** One reconcile of the workspace's first XR or claim, with no API server. */
export async function renderOnce(setup: RenderSetup, root: Recorder): Promise<Rendered> {
  const chosen = choose(setup.workspace)
  if (chosen === undefined) {
    const { reportNothingToCompose } = await import('../nothing.ts')
    await reportNothingToCompose(setup.workspace, root)
    const missing = documentsOf(setup.workspace, 'composition').length === 0 ? 'Composition' : 'composite resource'
    return { composed: {}, results: [], error: `there is no ${missing} to render` }
  }
  try {
    return await renderChosen(chosen, setup, root)
  } catch (error) {
    if (error instanceof Refusal) root.report(error.diagnostic)
    return { composed: {}, results: [], error: goMessage(error) }
  }
}
