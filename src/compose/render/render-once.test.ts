import { describe, expect, it } from 'vitest'
import { GoError } from '../../go/error.ts'
import { conditionOf } from '../../kube/conditions.ts'
import { nameOf } from '../../kube/object.ts'
import { inDesired } from '../../trace/place.ts'
import { stepsOfKind } from '../../trace/step.ts'
import type { FunctionRunner } from '../control.ts'
import {
  API,
  AUTO_READY,
  composition,
  CUSTOM,
  legacyXrd,
  object,
  observed,
  patchStep,
  rendered,
  templateStep,
  thing,
  thingText,
  workspace,
} from '../testing/pipelines.ts'

const APP = object('App', 'demo', { spec: {} })
const ONE = composition([patchStep(thing('a'))])

describe('render', () => {
  it('names, labels and owns a resource as Crossplane 2 does', async () => {
    const { composed, composite } = await rendered(workspace(APP, ONE))
    expect(composed.a?.metadata).toMatchObject({
      generateName: 'demo-',
      labels: { 'crossplane.io/composite': 'demo' },
      ownerReferences: [{ kind: 'App', name: 'demo', controller: true }],
    })
    expect(nameOf(composed.a!)).toMatch(/^demo-[0-9a-f]{12}$/)
    expect(composite?.spec).toEqual({
      crossplane: { resourceRefs: [{ apiVersion: API, kind: 'Thing', name: nameOf(composed.a!) }] },
    })
  })

  it('keeps the generation of a condition that has not changed, and gives none to one that lacks it', async () => {
    const conditions = [
      { type: 'Responsive', status: 'True', reason: 'WatchCircuitClosed' },
      { type: 'Synced', status: 'True', reason: 'ReconcileSuccess', observedGeneration: 4n },
      { type: 'Ready', status: 'True', reason: 'Available', observedGeneration: 4n },
    ]
    const xr = object('App', 'demo', { spec: {}, status: { conditions } }, { generation: 4n })
    const { composite } = await rendered(workspace(xr, ONE))
    expect(composite.status.conditions.map((each) => each.observedGeneration)).toEqual([undefined, 4n, undefined])
  })

  it('prints an empty apiVersion for a resource that has none', async () => {
    const { composed } = await rendered(
      workspace(APP, composition([patchStep({ name: 'a', base: { kind: 'Thing' } })])),
    )
    expect(composed.a.apiVersion).toBe('')
  })

  it('refers to a resource by the uid that a function gave it', async () => {
    const { composite } = await rendered(
      workspace(APP, composition([patchStep(thing('a', { metadata: { uid: 'u' } }))])),
    )
    expect(composite.spec.crossplane.resourceRefs).toMatchObject([{ kind: 'Thing', uid: 'u' }])
  })

  it('takes a resource with one malformed condition to be unready', async () => {
    const conditions = [
      { type: 'Ready', status: 'True' },
      { type: 'Synced', status: true },
    ]
    const plain = composition([patchStep(thing('a', {}, { readinessChecks: [] }))])
    const { composite } = await rendered(workspace(APP, plain, observed('a', { status: { conditions } })))
    expect(conditionOf(composite, 'Ready').message).toBe('Unready resources: a')
  })

  it('prints no metadata for an XR that has no name', async () => {
    const { composite } = await rendered(workspace({ apiVersion: API, kind: 'App' }, composition([AUTO_READY])))
    expect(Object.keys(composite).sort()).toEqual(['apiVersion', 'kind', 'spec', 'status'])
  })

  it('refuses an XRD with a version that has no schema', async () => {
    const xrd = legacyXrd({ versions: [{ name: 'v1', served: true, referenceable: true }] })
    expect((await rendered(workspace(APP, ONE, xrd))).error).toMatch(/: custom resource validation cannot be nil$/)
  })

  it('generates the name of the connection Secret of an XR whose reference is null', async () => {
    const xr = object('App', 'demo', { spec: { writeConnectionSecretToRef: null } })
    const connectionDetails = [{ name: 'user', type: 'FromValue', value: 'admin' }]
    const files = workspace(xr, composition([patchStep(thing('a', {}, { connectionDetails }))]), observed('a'))
    expect(nameOf((await rendered(files)).composed['demo-connection-secret'])).toMatch(/^demo-[0-9a-f]{12}$/)
  })

  it('cuts a generated name to 63 characters', async () => {
    const { composed } = await rendered(workspace(object('App', 'x'.repeat(60)), ONE))
    expect(nameOf(composed.a!)).toMatch(/^x{50}-[0-9a-f]{12}$/)
  })

  it.each([
    [['b', 'a'], 'a, b'],
    [['c', 'b', 'a'], 'a, b, and c'],
    [['e', 'd', 'c', 'b', 'a'], 'a, b, c, and 2 more'],
  ])('lists the unready resources %j', async (names, listed) => {
    const { composite } = await rendered(workspace(APP, composition([patchStep(...names.map((name) => thing(name)))])))
    expect(conditionOf(composite, 'Ready')?.message).toBe(`Unready resources: ${listed}`)
  })

  it('makes an XR of a claim, and gives it the defaults', async () => {
    const claim = object('Site', 'shop', { spec: { size: 's' } }, { namespace: 'team' })
    const { input, composed } = await rendered(
      workspace(claim, ONE, legacyXrd({ defaultCompositionUpdatePolicy: 'Manual' })),
    )
    expect(input).toMatchObject({
      kind: 'App',
      metadata: { name: 'shop-xxxxx' },
      spec: { size: 's', compositionUpdatePolicy: 'Manual', claimRef: { kind: 'Site', namespace: 'team' } },
    })
    expect(composed.a?.metadata).toMatchObject({ labels: { 'crossplane.io/claim-name': 'shop' } })
  })

  it('takes the Composition that the XR refers to', async () => {
    const xr = object('App', 'demo', { spec: { crossplane: { compositionRef: { name: 'second' } } } })
    const second = composition([patchStep(thing('b'))], {}, { name: 'second' })
    expect(Object.keys((await rendered(workspace(xr, ONE, second))).composed)).toEqual(['b'])
  })

  it('renders an XR that another XR composed', async () => {
    const { composed, error } = await rendered(workspace({ ...observed('inner'), kind: 'App' }, ONE))
    expect([Object.keys(composed), error]).toEqual([['a'], undefined])
  })

  it('keeps the name of an observed resource, and deletes one that is no longer desired', async () => {
    const { composed, run } = await rendered(workspace(APP, ONE, observed('a'), observed('gone')))
    expect(Object.values(composed).map(nameOf)).toEqual(['live-a'])
    expect(stepsOfKind(run.trace, 'collect').map(({ detail }) => detail.name)).toEqual(['gone'])
  })

  it('refuses a resource that something else controls', async () => {
    const ownerReferences = [{ apiVersion: API, kind: 'Boss', name: 'b', uid: 'u', controller: true }]
    const steps = [patchStep(thing('a', { metadata: { name: 'mine', ownerReferences } }))]
    expect((await rendered(workspace(APP, composition(steps)))).error).toBe(
      'cannot compose resources: cannot render metadata for composed resource "a": cannot set controller reference: mine is already controlled by Boss b (UID u)',
    )
  })

  it('cannot print a null status', async () => {
    const { error, alarms } = await rendered(
      workspace(APP, composition([templateStep(thingText('a', 'status:')), AUTO_READY])),
    )
    expect(error).toMatch(/^cannot replace condition timestamps in composed resource demo-.*status is not an object$/)
    expect(alarms).toContain('status-null')
  })

  it('keeps a resource named __proto__', async () => {
    const { composed } = await rendered(workspace(APP, composition([patchStep(thing('__proto__'))])))
    expect(Object.keys(composed)).toEqual(['__proto__'])
  })
})

describe('a runner for other functions', () => {
  const forOthers = (run: FunctionRunner): { runner: FunctionRunner } => ({
    runner: async (name, request, call) => (call.isBuiltIn ? undefined : run(name, request, call)),
  })

  const files = workspace(APP, composition([patchStep(thing('a')), CUSTOM]), object('Setting', 's'))
  const selector = { apiVersion: API, kind: 'Setting', matchName: 's' }

  it('is called again with the resources that it asks for, and its own context', async () => {
    const runner: FunctionRunner = async (_name, { desired, context, requiredResources }) => ({
      desired,
      context: { calls: Number(context?.calls ?? 0) + 1, found: requiredResources.get('s')?.length ?? 0 },
      requirements: { resources: new Map([['s', selector]]) },
    })
    const { context, run } = await rendered(files, forOthers(runner))
    expect(context).toEqual({ calls: 2n, found: 1n })
    expect(stepsOfKind(run.trace, 'function').map(({ detail }) => detail.superseded)).toEqual([
      undefined,
      true,
      undefined,
    ])
  })

  it('fails after six calls when its requirements never settle', async () => {
    let calls = 0
    const runner: FunctionRunner = async (_name, { desired }) => ({
      desired,
      requirements: { resources: new Map([[`key-${calls++}`, selector]]) },
    })
    expect((await rendered(files, forOthers(runner))).error).toMatch(/requirements didn't stabilize .* \(5\)$/)
    expect(calls).toBe(6)
  })

  it('has what it drops recorded in the trace', async () => {
    const { run, composed } = await rendered(
      files,
      forOthers(async () => ({ desired: { resources: new Map() } })),
    )
    const last = run.timeline.lastWrite(inDesired({ apiVersion: API, kind: 'App', name: 'demo' }, 'a'))
    expect([composed, last?.step.title, last?.after]).toEqual([{}, 'custom', undefined])
  })

  it('may set custom conditions only, and has its warnings passed on', async () => {
    const runner: FunctionRunner = async (_name, { desired }) => ({
      desired,
      conditions: ['Ready', 'Mine'].map((type) => ({ type, status: 'True', reason: 'Said' })),
      results: [{ severity: 'Warning', message: 'mind out' }],
    })
    const { composite, results, finding } = await rendered(files, forOthers(runner))
    expect(['Ready', 'Mine'].map((type) => conditionOf(composite, type)?.reason)).toEqual(['Creating', 'Said'])
    expect(results).toContainEqual({
      severity: 'Warning',
      reason: 'ComposeResources',
      message: 'Pipeline step "custom": mind out',
    })
    expect(finding('function-warning').marked).toBe('step: custom')
  })

  it('fails the step when its call fails', async () => {
    const { error } = await rendered(
      files,
      forOthers(() => Promise.reject(new GoError('rpc error'))),
    )
    expect(error).toBe('cannot compose resources: cannot run Composition pipeline step "custom": rpc error')
  })
})
