import { describe, expect, test } from 'vitest'
import { existing, renderIn, template } from '../patches/testing/workspaces.ts'

const render = (parts) => renderIn('native', parts)

test('a failed patch leaves out its resource alone', async () => {
  const broken = template('{fromFieldPath: spec.a, transforms: [{type: map, map: {b: c}}]}')
  const { composed, warnings } = await render({ spec: '{a: x}', resources: [broken, template('', { name: 'other' })] })
  expect(Object.keys(composed)).toEqual(['other'])
  expect(warnings[0]).toContain('cannot render FromComposite patches for composed resource "r"')
})

test("a patch to the XR reads the object just applied, and reaches the XR's labels", async () => {
  const patch = '{type: ToCompositeFieldPath, fromFieldPath: spec.a, toFieldPath: metadata.labels.a}'
  const { composite } = await render({ resources: template(patch, { base: 'spec: {a: x}' }) })
  expect(composite.metadata.labels.a).toBe('x')
})

test.each([
  ['toFieldPath: spec.l, ', ['old', 'new']],
  ['', ['new']],
])('merge options reach the live object only with a toFieldPath: %j', async (to, list) => {
  const resources = template(`{fromFieldPath: spec.l, ${to}policy: {mergeOptions: {appendSlice: true}}}`)
  const { composed } = await render({ spec: '{l: [new]}', resources, observed: [existing('spec: {l: [old]}')] })
  expect(composed.r.spec.l).toEqual(list)
})

test('a resource whose template is gone is deleted', async () => {
  const { run } = await render({ resources: template(''), observed: [existing('', 'gone')] })
  const deleted = run.trace.writes.filter(({ place, after }) => place.store === 'cluster' && after === undefined)
  expect(deleted.map(({ place }) => place.ref.name)).toEqual(['app-gone'])
})

test.each([
  ['connectionDetails: [{value: x}]', 'connection detail is missing name'],
  ['connectionDetails: [{name: a, type: FromValue}]', 'connection detail of type "FromValue" value is not set'],
  ['readinessChecks: [{type: MatchCondition}]', 'invalid: type "MatchCondition" requires a valid match condition'],
  ['readinessChecks: [{type: MatchTrue, fieldPath: kind}]', 'cannot run readiness check at index 0: kind: not a bool'],
])('%s fails the reconcile', async (more, message) => {
  expect((await render({ resources: template('', { more }) })).error).toContain(message)
})

describe('admission', () => {
  test.each([
    ['{base: {apiVersion: a/b/c, kind: K}}', 'base.apiVersion: Invalid value: "a/b/c": unexpected GroupVersion string'],
    ['{base: {apiVersion: v1, kind: 1}}', 'cannot be handled as a Composition: spec.resources[0].base.kind'],
    [
      template('', { base: 'metadata: {labels: {a: "b c"}}' }),
      'spec.resources[0].base.metadata.labels: Invalid value: "b c"',
    ],
    [
      template('', { base: 'metadata: {annotations: {a: true}}' }),
      'cannot unmarshal bool into Go struct field ObjectMeta.annotations',
    ],
    [template('{type: PatchSet, patchSetName: x}'), 'patchSetName must be the name of a declared patchSet'],
    [
      template('', { more: 'readinessChecks: [{type: MatchInteger, fieldPath: a}]' }),
      'cannot be 0 for type MatchInteger',
    ],
    ['{name: r}', 'spec.resources[0].base: Required value, <nil>: Invalid value: "null": some validation rules'],
  ])('refuses %s', async (resources, message) => {
    expect((await render({ resources })).error).toContain(message)
  })

  test('drops unknown fields and nulls before anything runs', async () => {
    const resources = template('{fromFieldPath: spec.a, toFieldpath: spec.b, transforms: null}')
    expect((await render({ spec: '{a: x}', resources })).composed.r.spec).toEqual({ a: 'x' })
  })
})
