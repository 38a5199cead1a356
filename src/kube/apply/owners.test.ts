import fc from 'fast-check'
import { expect, test } from 'vitest'
import { keyedListOf, objectOf, STRING, STRING_MAP, STRING_SET } from '../schema/schema.ts'
import { checkApplied } from './check.ts'
import { ownersAfterUpdate, readManagedFields, serverSideApply } from './owners.ts'
import { applySchemaOf } from './shape.ts'

const schema = applySchemaOf(
  objectOf({
    spec: objectOf({
      a: STRING,
      b: STRING,
      tags: STRING_MAP,
      zones: STRING_SET,
      args: { type: 'array', items: STRING },
      ports: keyedListOf(objectOf({ name: STRING, to: STRING }), 'name'),
    }),
  }),
)
const applyAll = (...steps) =>
  steps.reduce((live, [owner, spec]) => serverSideApply(live, { spec }, owner, schema), undefined)

test('a field goes when its last owner stops applying it', () => {
  expect(applyAll(['x', { a: '1', b: '1' }], ['x', { a: '1' }]).object.spec).toEqual({ a: '1' })
  expect(applyAll(['x', { a: '1', b: '1' }], ['y', { b: '1' }], ['x', { a: '1' }]).object.spec).toEqual({
    a: '1',
    b: '1',
  })
  expect(applyAll(['x', { a: '1', b: '1' }], ['y', { b: '2' }], ['y', { a: '1' }]).object.spec).toEqual({ a: '1' })
})

test('an update takes over only what it changes', () => {
  const live = applyAll(['x', { a: '1', b: '1' }])
  const object = { spec: { a: '2', b: '1' } }
  const updated = { object, owners: ownersAfterUpdate(live, object, 'y', schema) }
  expect(serverSideApply(updated, { spec: { zones: ['z'] } }, 'x', schema).object.spec).toEqual({
    a: '2',
    zones: ['z'],
  })
})

test('set and map lists merge by item, and an atomic list is replaced', () => {
  const mine = { zones: ['a'], args: ['a'], ports: [{ name: 'a' }] }
  const theirs = { zones: ['b'], args: ['b'], ports: [{ name: 'b' }, { name: 'a', to: '1' }] }
  expect(applyAll(['x', mine], ['y', theirs]).object.spec).toEqual({ ...theirs, zones: ['a', 'b'] })
})

test('a map that is applied empty after it had keys becomes null', () => {
  expect(applyAll(['x', { tags: { a: '1' } }], ['x', { tags: {} }]).object.spec).toEqual({ tags: null })
})

test('an empty keyed list has no owner: it outlives its siblings, and cannot hold its parent', () => {
  expect(applyAll(['x', { a: '1', zones: [] }], ['x', { b: '1' }]).object.spec).toEqual({ b: '1', zones: [] })
  expect(applyAll(['x', { a: '1', zones: [] }], ['x', {}]).object.spec).toBeUndefined()
})

test('owners are read from managedFields', () => {
  const managedFields = [
    {
      manager: 'x',
      operation: 'Apply',
      fieldsV1: { 'f:spec': { 'f:a': {}, 'f:ports': { 'k:{"name":"p"}': { '.': {}, 'f:name': {} } } } },
    },
  ]
  const live = readManagedFields({ metadata: { managedFields }, spec: { a: '1', b: '1', ports: [{ name: 'p' }] } })
  expect(serverSideApply(live, { spec: { a: '1' } }, 'Apply  x', schema).object).toEqual({
    metadata: {},
    spec: { a: '1', b: '1' },
  })
})

test('a sole owner gets what it applied last, and applying it again changes nothing', () => {
  const word = fc.constantFrom('a', 'b', '__proto__')
  const words = fc.uniqueArray(word, { minLength: 1 })
  const tags = words.map((keys) => Object.fromEntries(keys.map((key) => [key, key])))
  const ports = words.map((names) => names.map((name) => ({ name })))
  const spec = fc.record(
    { a: word, b: word, tags, zones: words, args: words, ports },
    { requiredKeys: ['a'], noNullPrototype: true },
  )
  const law = fc.property(spec, spec, (first, second) => {
    const live = applyAll(['x', first], ['x', second])
    expect(live.object.spec).toEqual(second)
    expect(serverSideApply(live, { spec: second }, 'x', schema).object).toBe(live.object)
  })
  fc.assert(law, { seed: 1 })
})

test.each([
  [{ c: 1n }, '.spec.c: field not declared in schema'],
  [{ a: 1.5 }, '.spec.a: expected string, got &value.valueUnstructured{Value:1.5}'],
  [{ z: 1n, c: 1n, tags: 1n }, '.spec.c: field not declared in schema'],
  [{ ports: [{ name: null, from: '1' }] }, '.spec.ports[name=null].from: field not declared in schema'],
  [{ ports: [{ name: { a: true } }] }, expect.stringMatching(/^\.spec\.ports\[name=a=true\]\.name: expected string/)],
  [{ tags: ['x'] }, '.spec.tags: expected map, got &{[x]}'],
  [{ zones: ['a', 'a'] }, '.spec.zones: duplicate entries for key [="a"]'],
  [{ ports: [{ name: 'p', from: '1' }] }, '.spec.ports[name="p"].from: field not declared in schema'],
])('refuses to read %o', (spec, message) => {
  expect(checkApplied({ spec }, schema).map((problem) => problem.message)).toEqual([message])
})
