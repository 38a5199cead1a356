import { expect, test } from 'vitest'
import { applyDefaults } from './defaults.ts'

const size = { type: 'integer', default: 20n }

test('fills absent fields and nulls, but not under an absent parent', () => {
  const schema = { properties: { a: size, b: size, c: { ...size, nullable: true }, d: { properties: { size } } } }
  expect(applyDefaults({ b: null, c: null }, schema).value).toEqual({ a: 20n, b: 20n, c: null })
})

test('goes on into a default, list items and map values, and says where each came from', () => {
  const disk = { properties: { size } }
  const schema = { properties: { a: { ...disk, default: {} }, b: { items: disk }, c: { additionalProperties: disk } } }
  const { value, defaulted } = applyDefaults({ b: [{}], c: { x: {} } }, schema)
  expect(value).toEqual({ a: { size: 20n }, b: [{ size: 20n }], c: { x: { size: 20n } } })
  expect(defaulted.map(({ path, schemaPath }) => `${path.join('.')} ${schemaPath.join('.')}`)).toEqual([
    'a properties.a.default',
    'a.size properties.a.properties.size.default',
    'b.0.size properties.b.items.properties.size.default',
    'c.x.size properties.c.additionalProperties.properties.size.default',
  ])
})

test('gives back the same object when nothing applies', () => {
  const object = { a: 1n }
  expect(applyDefaults(object, { properties: { a: size } }).value).toBe(object)
})
