import { expect, test } from 'vitest'
import { conditionOf } from '../../kube/conditions.ts'
import { app, composition, disk, from, object, play, scenario, xrd } from '../testing/workspace.ts'

const core = (kind, fields) => ({ apiVersion: 'v1', kind, metadata: { name: 'a', namespace: 'team' }, ...fields })
const applying = (...objects) =>
  play(app({}), composition(disk('a')), scenario({ providers: 'none', events: objects.map((apply) => ({ apply })) }))
const synced = (run, phase) => conditionOf(run.all('App', phase)[0], 'Synced')

test.each([
  ['ConfigMap', [{ data: { '..a': '' } }], `data[..a]: Invalid value: "..a": must not start with '..'`],
  ['ConfigMap', [{ data: { a: '' }, binaryData: { a: 'YQ==' } }], 'duplicate of key present in binaryData'],
  [
    'ConfigMap',
    [
      { immutable: true, data: { a: 'x' } },
      { immutable: true, data: { a: 'y' } },
    ],
    'is invalid: data: Forbidden: field is immutable when `immutable` is set',
  ],
  ['Secret', [{ stringData: { 'a/b': 'x' } }], 'data[a/b]: Invalid value: "a/b": a valid config key must consist of'],
  [
    'Secret',
    [{ data: { a: 'plain-text' } }],
    'to /v1, Kind=Secret: error decoding from json: illegal base64 data at input byte 5',
  ],
  ['Secret', [{ type: 'kubernetes.io/tls' }], '[data[tls.crt]: Required value, data[tls.key]: Required value]'],
  ['Secret', [{ type: 'a' }, {}], 'type: Invalid value: "Opaque": field is immutable'],
])('a %s is refused: %j', async (kind, steps, message) => {
  const { phases } = await applying(...steps.map((fields) => core(kind, fields)))
  expect(phases.flatMap(({ rejected }) => rejected.map((each) => each.message))).toEqual([
    expect.stringContaining(message),
  ])
})

test('a null in a ConfigMap is empty, and base64 in a Secret loses its line breaks', async () => {
  const run = await applying(core('ConfigMap', { data: { a: null } }), core('Secret', { data: { a: 'YQ==\n' } }))
  expect([run.all('ConfigMap')[0].data, run.all('Secret')[0].data]).toEqual([{ a: '' }, { a: 'YQ==' }])
})

test('an apply is validated before it is pruned', async () => {
  const run = await play(
    xrd(object({ bare: { type: 'object', minProperties: 1n } })),
    app({ bare: { a: 'b' } }),
    composition(disk('a')),
  )
  expect([run.phases[0].rejected, run.all('App')[0].spec.bare]).toEqual([[], {}])
})

test('a null with no type counts as present, and is not stored', async () => {
  const spec = object({ any: { 'x-kubernetes-preserve-unknown-fields': true } }, { required: ['any'] })
  const run = await play(xrd(spec), app({ any: null }), composition(disk('a')))
  expect([run.phases[0].rejected, run.all('App')[0].spec.any]).toEqual([[], undefined])
})

test('a set that is applied empty goes, and the next reconcile brings it back', async () => {
  const zones = { type: 'array', 'x-kubernetes-list-type': 'set', items: { type: 'string' } }
  const versions = [
    {
      name: 'v1',
      served: true,
      storage: true,
      schema: { openAPIV3Schema: object({ spec: object({ forProvider: object({}), zones }) }) },
    },
  ]
  const crd = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'disks.cloud.example.org' },
    spec: { group: 'cloud.example.org', scope: 'Namespaced', names: { kind: 'Disk' }, versions },
  }
  const events = [{ patch: { target: { kind: 'App', name: 'shop' }, merge: { spec: { zones: [] } } } }]
  const run = await play(
    crd,
    app({ zones: ['a'] }),
    composition(disk('a', [from('spec.zones', 'spec.zones')])),
    scenario({ providers: 'none', events }),
  )
  expect([0, 1].map((phase) => run.all('Disk', phase)[0].spec.zones)).toEqual([['a'], []])
})

test('a version that is not served stops a namespaced XR before it refers to anything', async () => {
  const run = await play(
    xrd(object({})),
    app({}),
    composition({ name: 'a', base: { apiVersion: 'example.org/v2', kind: 'App' } }),
  )
  expect(synced(run).message).toBe(
    'cannot compose resources: cannot check if composed resource "a" is namespaced (a App named ): failed to get restmapping: no matches for kind "App" in version "example.org/v2"',
  )
  expect(run.all('App')[0].spec.crossplane.resourceRefs).toBeUndefined()
})

test('a pinned revision goes with its Composition', async () => {
  const events = [{ delete: { kind: 'Composition', name: 'app' } }, { apply: composition(disk('b')) }]
  const run = await play(
    xrd(object({})),
    app({ crossplane: { compositionUpdatePolicy: 'Manual' } }),
    composition(disk('a')),
    scenario({ events }),
  )
  expect(synced(run, 0).status).toBe('True')
  expect(synced(run, 2).message).toMatch(/^cannot fetch Composition: cannot get CompositionRevision: .* not found$/)
})
