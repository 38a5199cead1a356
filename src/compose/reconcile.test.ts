import { describe, expect, it } from 'vitest'
import { stringAt } from '../go/path.ts'
import type { ValueMap } from '../go/value.ts'
import { conditionOf } from '../kube/conditions.ts'
import { nameOf } from '../kube/object.ts'
import {
  API,
  composition,
  legacyXrd,
  object,
  patchStep,
  scenario,
  simulated,
  templateStep,
  thing,
  thingText,
  workspace,
} from './testing/pipelines.ts'

const app = (spec: ValueMap = {}) => object('App', 'demo', { spec })
const site = (spec: ValueMap = {}, metadata: ValueMap = {}) =>
  object('Site', 'shop', { spec }, { namespace: 'team', ...metadata })
const sized = (size: string, metadata: ValueMap = {}) =>
  composition([patchStep(thing('a', { spec: { size } }))], {}, metadata)
const patchApp = (merge: ValueMap) => ({ patch: { target: { kind: 'App', name: 'demo' }, merge } })
const SITE = { kind: 'Site', name: 'shop', namespace: 'team' }

describe('selection', () => {
  const both = [
    sized('s', { name: 'small', labels: { tier: 's' } }),
    sized('l', { name: 'large', labels: { tier: 'l' } }),
  ]

  it.each([
    [
      'a selector',
      { compositionSelector: { matchLabels: { tier: 'l' } } },
      { defaultCompositionRef: { name: 'small' } },
    ],
    ["the XRD's default", {}, { defaultCompositionRef: { name: 'large' } }],
    ["the XRD's enforced choice", { compositionRef: { name: 'small' } }, { enforcedCompositionRef: { name: 'large' } }],
  ])('follows %s', async (_by, spec, xrd) => {
    const { one, alarms } = await simulated(workspace(app(spec), legacyXrd(xrd), ...both, scenario([])))
    expect([one('Thing').spec, alarms]).toEqual([{ size: 'l' }, []])
  })

  it('warns when Crossplane would pick at random', async () => {
    expect((await simulated(workspace(app(), ...both, scenario([])))).alarms).toEqual(['composition-ambiguous'])
  })

  it('stays on its revision while the policy is Manual', async () => {
    const events = [{ apply: sized('l') }, patchApp({ spec: { compositionUpdatePolicy: 'Automatic' } })]
    const { one } = await simulated(
      workspace(app({ compositionUpdatePolicy: 'Manual' }), legacyXrd(), sized('s'), scenario(events)),
    )
    expect([1, 2].map((phase) => one('Thing', phase).spec)).toEqual([{ size: 's' }, { size: 'l' }])
  })

  it('takes the latest revision that its selector allows', async () => {
    const xr = app({ compositionRevisionSelector: { matchLabels: { channel: 'stable' } } })
    const events = [{ apply: sized('l', { labels: { channel: 'dev' } }) }]
    const { one } = await simulated(
      workspace(xr, legacyXrd(), sized('s', { labels: { channel: 'stable' } }), scenario(events)),
    )
    expect(one('Thing').spec).toEqual({ size: 's' })
  })
})

describe.each(['v1', 'v2'])('on Crossplane %s', (crossplane) => {
  const run = (events: ValueMap[], ...documents: ValueMap[]) =>
    simulated(workspace(...documents, scenario(events, { crossplane })))

  it('syncs a claim with its XR both ways', async () => {
    const patches = [
      { type: 'ToCompositeFieldPath', fromFieldPath: 'spec.size', toFieldPath: 'status.url' },
      { fromFieldPath: 'spec.size' },
    ]
    const claim = site({ size: 'm' }, { labels: { team: 'a', 'app.kubernetes.io/name': 'b' } })
    const { one, alarms } = await run([], claim, legacyXrd(), composition([patchStep(thing('a', {}, { patches }))]))
    expect(
      Object.keys((one('App').metadata as ValueMap).labels!).filter((key) => !key.startsWith('crossplane')),
    ).toEqual(['team'])
    expect(one('Site')).toMatchObject({
      spec: { resourceRef: { name: nameOf(one('App')) }, compositionRef: { name: 'app' } },
      status: { url: 'm' },
    })
    expect([conditionOf(one('Site'), 'Ready')?.reason, alarms]).toEqual(['Available', []])
  })

  it("passes the XRD's connection keys on to the claim's Secret", async () => {
    const connectionDetails = ['user', 'hidden'].map((name) => ({ name, type: 'FromValue', value: 'x' }))
    const withSecret = composition([patchStep(thing('a', {}, { connectionDetails }))], {
      writeConnectionSecretsToNamespace: 'system',
    })
    const { all } = await run(
      [],
      site({ writeConnectionSecretToRef: { name: 'conn' } }),
      legacyXrd({ connectionSecretKeys: ['user'] }),
      withSecret,
    )
    expect(all('Secret').map((secret) => [stringAt(secret, 'metadata', 'namespace'), secret.data])).toEqual([
      ['system', { user: 'eA==' }],
      ['team', { user: 'eA==' }],
    ])
  })

  it('will not overwrite a Secret that it does not control', async () => {
    const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 's', namespace: 'team' } }
    const { one } = await run([], app({ writeConnectionSecretToRef: secret.metadata }), secret, legacyXrd(), sized('s'))
    expect(conditionOf(one('App'), 'Synced')?.message).toBe(
      'cannot publish connection details: cannot apply connection secret: refusing to modify uncontrolled secret of type "Opaque"',
    )
  })

  it("will not take another claim's XR", async () => {
    const taken = app({ claimRef: { apiVersion: API, kind: 'Site', name: 'other', namespace: 'team' } })
    const { one } = await run(
      [],
      taken,
      site({ resourceRef: { apiVersion: API, kind: 'App', name: 'demo' } }),
      legacyXrd(),
      sized('s'),
    )
    expect(conditionOf(one('Site'), 'Synced')?.message).toMatch(
      /^refusing to operate on composite resource "demo" .* "other"$/,
    )
  })

  it.each(['Background', 'Foreground'])(
    'deletes everything with its claim, in the %s',
    async (compositeDeletePolicy) => {
      const { all } = await run([{ delete: SITE }], site({ compositeDeletePolicy }), legacyXrd(), sized('s'))
      expect([0, 1].map((phase) => ['Site', 'App', 'Thing'].flatMap((kind) => all(kind, phase)).length)).toEqual([3, 0])
    },
  )

  it('neither composes nor deletes while paused', async () => {
    const events = [
      patchApp({ metadata: { annotations: { 'crossplane.io/paused': 'true' } } }),
      { apply: sized('l') },
      { delete: { kind: 'App', name: 'demo' } },
    ]
    const { one } = await run(events, app(), legacyXrd(), sized('s'))
    expect([one('Thing').spec, conditionOf(one('App'), 'Synced')?.reason]).toEqual([{ size: 's' }, 'ReconcilePaused'])
  })

  it('deletes a resource that the Composition drops', async () => {
    const { all } = await run(
      [{ apply: sized('s') }],
      app(),
      legacyXrd(),
      composition([patchStep(thing('a'), thing('b'))]),
    )
    expect([all('Thing', 0).length, all('Thing', 1).length]).toEqual([2, 1])
  })

  it('makes a custom condition Unknown after a fatal result', async () => {
    const text = `{{ if .observed.composite.resource.spec.size }}{{ fail "no" }}{{ end }}
apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
kind: ClaimConditions
conditions: [{type: Mine, status: "True", reason: Fine}]`
    const { one } = await run(
      [patchApp({ spec: { size: 'x' } })],
      app(),
      legacyXrd(),
      composition([templateStep(text)]),
    )
    expect([0, 1].map((phase) => conditionOf(one('App', phase), 'Mine')?.reason)).toEqual(['Fine', 'FatalError'])
  })
})

describe('nested XRs', () => {
  const nesting = (spec: string, guard = 'true') =>
    composition([
      templateStep(
        `{{ $n := .observed.composite.resource.spec.n }}{{ if ${guard} }}\n${thingText('inner', `spec: ${spec}`).replace('Thing', 'App')}{{ end }}`,
      ),
    ])

  it('stops a Composition that nests itself, at its line', async () => {
    const { finding, all } = await simulated(
      workspace(app(), composition([patchStep(thing('a', { kind: 'App' }))]), scenario([])),
    )
    expect([finding('composition-nests-itself').marked, all('App').length]).toEqual(['App', 2])
  })

  it('stops one whose parameters never repeat', async () => {
    const { alarms, all } = await simulated(workspace(app({ n: 0n }), nesting('{"n": {{ add $n 1 }} }'), scenario([])))
    expect([alarms.includes('composition-nests-itself'), all('App').length]).toEqual([true, 5])
  })

  it('lets one count down', async () => {
    const { alarms, all } = await simulated(
      workspace(app({ n: 3n }), nesting('{"n": {{ sub $n 1 }} }', 'gt $n 0'), scenario([])),
    )
    expect([alarms.includes('composition-nests-itself'), all('App').length]).toEqual([false, 4])
  })
})

it('takes over the fields of a resource that spec.resources made', async () => {
  const resource = thing('a', { spec: { size: 's', zone: 'a' } })
  const native = { ...sized('s'), spec: { compositeTypeRef: { apiVersion: API, kind: 'App' }, resources: [resource] } }
  const events = [{ apply: composition([patchStep(resource)]) }, { apply: sized('s') }]
  const { all } = await simulated(workspace(app(), legacyXrd(), native, scenario(events)))
  expect(all('Thing').map(({ spec }) => spec)).toEqual([{ size: 's' }])
})
