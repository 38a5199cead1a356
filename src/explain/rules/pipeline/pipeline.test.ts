import { describe, expect, it } from 'vitest'
import {
  API,
  AUTO_READY,
  composition,
  legacyXrd,
  object,
  observed,
  patchStep,
  rendered,
  scenario,
  simulated,
  templateStep,
  thing,
  thingText,
  workspace,
} from '../../../compose/testing/pipelines.ts'
import { withValueAt } from '../../../go/path.ts'

const APP = object('App', 'demo', { spec: {} })
const ONE = composition([patchStep(thing('a'))])
const TEMPLATE = templateStep(thingText('a'))
const CREDENTIALS = [{ name: 'c', source: 'Secret', secretRef: { name: 'login', namespace: 'team' } }]
const TWIN = { metadata: { name: 'twin' } }
const OWNER = { apiVersion: API, kind: 'App', name: 'demo', uid: 'live', controller: true }

describe('a finding with a fix', () => {
  it.each([
    ['composite-type-mismatch', 'kind: app', [{ ...APP, kind: 'app' }, ONE]],
    ['composite-type-mismatch', 'apiVersion: example.com/v1', [{ ...APP, apiVersion: 'example.com/v1' }, ONE]],
    ['composite-missing', 'compositeTypeRef', [ONE]],
    ['pipeline-mode-missing', 'pipeline', [APP, withValueAt(ONE, ['spec', 'mode'], undefined)]],
    ['function-input-invalid', 'patchs: []', [APP, composition([patchStep(thing('a', {}, { patchs: [] }))])]],
    ['credential-missing', 'name: c', [APP, composition([{ ...patchStep(thing('a')), credentials: CREDENTIALS }])]],
    ['auto-ready-missing', 'pipeline', [APP, composition([TEMPLATE])]],
    ['auto-ready-missing', 'ready', [APP, composition([AUTO_READY, TEMPLATE])]],
    ['observed-not-composed', 'ownerReferences:', [APP, ONE, observed('a', {}, { ownerReferences: [OWNER] })]],
  ])('%s marks %s, and its fix ends all alarms', async (code, marked, documents) => {
    const before = await rendered(workspace(...documents))
    expect([before.alarms, before.finding(code).marked]).toEqual([[code], marked])
    const after = await rendered(before.finding(code).fixed)
    expect([after.alarms, after.error]).toEqual([[], undefined])
  })

  it('offers a stub that answers a request', async () => {
    const requiredResources = [{ requirementName: 'r', apiVersion: API, kind: 'Setting', matchLabels: { a: 'b' } }]
    const before = await rendered(
      workspace(APP, composition([{ ...TEMPLATE, requirements: { requiredResources } }, AUTO_READY])),
    )
    const { severity, message, fixed } = before.finding('required-resource-missing')
    expect([severity, message]).toEqual(['info', expect.stringContaining('Setting with the labels a=b')])
    expect((await rendered(fixed)).diagnostics).toEqual([])
  })
})

describe('a finding', () => {
  const inTeam = object('App', 'demo', {}, { namespace: 'team' })

  it.each([
    ['composition-missing', 'kind: App', [APP, legacyXrd()]],
    ['composite-type-mismatch', 'apiVersion: example.org/v1', [{ ...APP, apiVersion: 'example.org/v2' }, ONE]],
    ['reconcile-failed', 'Bad_Name', [APP, composition([patchStep(thing('a', { metadata: { name: 'Bad_Name' } }))])]],
    ['namespace-overridden', 'ops', [inTeam, composition([patchStep(thing('a', { metadata: { namespace: 'ops' } }))])]],
    ['composition-field-dropped', 'environment:', [APP, withValueAt(ONE, ['spec', 'environment'], { policy: {} })]],
    ['duplicate-object-name', 'twin', [APP, composition([patchStep(thing('a', TWIN), thing('b', TWIN))])]],
    ['pipeline-invalid', 'step: patch', [APP, composition([patchStep(thing('a')), patchStep(thing('b'))])]],
  ])('%s marks %s', async (code, marked, documents) => {
    const { alarms, finding } = await rendered(workspace(...documents))
    expect([alarms, finding(code).marked]).toEqual([[code], marked])
  })

  it.each([
    ['status.id', 'info'],
    ['spec.id', 'error'],
  ])('marks the patch that fails a native reconcile for want of %s, as %s', async (fromFieldPath, severity) => {
    const patch = { fromFieldPath, type: 'ToCompositeFieldPath', policy: { fromFieldPath: 'Required' } }
    const native = composition([], { mode: 'Resources', resources: [thing('a', {}, { patches: [patch] })] })
    const { finding } = await rendered(workspace(APP, withValueAt(native, ['spec', 'pipeline'], undefined)))
    expect(finding('reconcile-failed')).toMatchObject({ severity, marked: `fromFieldPath: ${fromFieldPath}` })
  })

  it('notes a Function of another version only', async () => {
    const codes = async (tag: string) => {
      const spec = { package: `registry.example:5000/any/function-auto-ready:${tag}` }
      const declared = { apiVersion: 'pkg.crossplane.io/v1', kind: 'Function', metadata: { name: 'fn' }, spec }
      const { diagnostics } = await rendered(
        workspace(APP, declared, composition([{ step: 's', functionRef: { name: 'fn' } }])),
      )
      return diagnostics.map(({ code }) => code)
    }
    expect([await codes('v0.2.1'), await codes('v0.7.0')]).toEqual([['function-version-differs'], []])
  })

  it('asks for no auto-ready step where the template marks readiness itself', async () => {
    const text = thingText('a', '    {{ if .observed.resources }}gotemplating.fn.crossplane.io/ready: "True"{{ end }}')
    expect((await rendered(workspace(APP, composition([templateStep(text)])))).alarms).toEqual([])
  })
})

describe('in a simulation', () => {
  it('says which resource keeps an XR from being Ready', async () => {
    const conditions = [{ type: 'Ready', status: 'False', reason: 'Creating', message: 'slow' }]
    const events = [{ status: { target: { resource: 'a' }, merge: { conditions } } }]
    const { finding } = await simulated(workspace(APP, composition([TEMPLATE, AUTO_READY]), scenario(events)))
    expect(finding('composite-not-ready')).toMatchObject({
      severity: 'info',
      message: 'App demo is not Ready, because a has Ready=False (slow).',
    })
  })

  it('is silent about a failure that a later round resolves', async () => {
    const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'login', namespace: 'team' } }
    const maker = composition(
      [patchStep(thing('s', secret))],
      { compositeTypeRef: { apiVersion: API, kind: 'Maker' } },
      { name: 'maker' },
    )
    const user = composition([{ ...patchStep(thing('a')), credentials: CREDENTIALS }])
    const { alarms, run } = await simulated(
      workspace(APP, object('Maker', 'm', { spec: {} }), user, maker, scenario([])),
    )
    expect([alarms, run.trace.steps.some(({ outcome }) => outcome === 'failed')]).toEqual([[], true])
  })

  it('names the resource that lacks a namespace', async () => {
    const files = workspace(
      APP,
      composition([patchStep(thing('map', { apiVersion: 'v1', kind: 'ConfigMap' }))]),
      scenario([]),
    )
    expect((await simulated(files)).finding('namespace-missing').marked).toBe('ConfigMap')
  })

  it('names the Composition that is not there', async () => {
    const xr = object('App', 'demo', { spec: { crossplane: { compositionRef: { name: 'nope' } } } })
    expect((await simulated(workspace(xr, ONE, scenario([])))).finding('composition-missing').marked).toBe('name: nope')
  })

  it.each([
    ['elsewhere', 'info'],
    ['outter', 'error'],
  ])('takes a nested XR that names the Composition %s for %s', async (name, severity) => {
    const nested = thing('a', { apiVersion: API, kind: 'App', spec: { crossplane: { compositionRef: { name } } } })
    const outer = composition([patchStep(nested)], {}, { name: 'outer' })
    const { finding } = await simulated(workspace(APP, outer, scenario([])))
    expect(finding('composition-missing').severity).toBe(severity)
  })

  it('refuses spec.resources on Crossplane 2', async () => {
    const native = withValueAt(ONE, ['spec'], {
      compositeTypeRef: { apiVersion: API, kind: 'App' },
      resources: [thing('a')],
    })
    expect((await simulated(workspace(APP, native, scenario([], { crossplane: 'v2' })))).alarms).toEqual([
      'native-mode-removed',
    ])
  })
})
