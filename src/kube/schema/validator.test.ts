import { expect, test } from 'vitest'
import { checkOfFormat } from './formats.ts'
import { validateMetadata } from './metadata.ts'
import { prune } from './prune.ts'
import { keyedListOf, objectOf, STRING, STRING_SET } from './schema.ts'
import { loadValidator } from './validator.ts'

async function messages(schema, value, ...old) {
  const validator = await loadValidator(objectOf({ x: schema, y: STRING }))
  return validator({ x: value, y: 'new' }, old.length > 0 ? { x: old[0] } : undefined, []).map(({ message }) => message)
}
const embedded = { type: 'object', 'x-kubernetes-embedded-resource': true }
const ruled = (schema, rule) => ({ ...schema, 'x-kubernetes-validations': [rule] })

test.each([
  [{ type: 'integer' }, 1.5, 'x: Invalid value: "number": x in body must be of type integer: "number"'],
  [{ type: 'integer', minimum: 2n }, 1n, 'x: Invalid value: 1: x in body should be greater than or equal to 2'],
  [{ type: 'number', multipleOf: 0.1 }, 0.35, 'x: Invalid value: 0.35: x in body should be a multiple of 0.1'],
  [{ ...STRING, enum: ['a'] }, 'b', 'x: Unsupported value: "b": supported values: "a"'],
  [{ ...STRING, maxLength: 1n }, 'ab', 'x: Too long: may not be more than 1 byte'],
  [{ ...STRING, pattern: '(?i)^a\\z' }, 'b', `x: Invalid value: "b": x in body should match '(?i)^a\\z'`],
  [
    { ...STRING, format: 'date' },
    '2023-02-29',
    'x: Invalid value: "2023-02-29": x in body must be of type date: "2023-02-29"',
  ],
  [
    { type: 'number', multipleOf: 0.5 },
    1n,
    'x: Invalid value: 0: factor MultipleOf declared for x must be positive: 0',
  ],
  [{ ...STRING, format: 'date' }, 1n, 'x: Invalid value: "int64": x in body must be of type date: "int64"'],
  [{ ...STRING, format: 'unheard-of' }, 1n, 'x: Invalid value: "integer": x in body must be of type string: "integer"'],
  [{ additionalProperties: STRING_SET }, { k: ['a', 'a'] }, 'x[k][1]: Duplicate value: "a"'],
  [keyedListOf({}, 'k'), ['a'], 'x[0]: Invalid value: "a": must be an object for an array of list-type map'],
  [embedded, { apiVersion: 'v1' }, 'x.kind: Required value'],
  [embedded, { apiVersion: '', kind: 'Pod' }, 'x.apiVersion: Invalid value: "": must not be empty'],
  [
    embedded,
    { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a/b' } },
    `x.metadata.name: Invalid value: "a/b": may not contain '/'`,
  ],
  [objectOf({ a: STRING }, 'a'), {}, 'x.a: Required value'],
  [{ type: 'array', 'x-kubernetes-list-type': 'set' }, ['a', 'a'], 'x[1]: Duplicate value: "a"'],
  [{ ...STRING, not: { enum: ['a'] } }, 'a', '<nil>: Invalid value: "": "x" must not validate the schema (not)'],
  [ruled(STRING, { rule: "self == 'a'" }), 'b', `x: Invalid value: "string": failed rule: self == 'a'`],
  [ruled(STRING, { rule: 'false', messageExpression: "'not ' + self" }), 'b', 'x: Invalid value: "string": not b'],
  [
    ruled(objectOf({ a: STRING }), {
      rule: 'has(self.a)',
      message: 'm',
      fieldPath: '.a',
      reason: 'FieldValueRequired',
    }),
    {},
    'x.a: Required value: m',
  ],
])('%o refuses %o', async (schema, value, message) => {
  expect(await messages(schema, value)).toEqual([message])
})

test('errors ratchet for a value that has not changed', async () => {
  const schema = ruled({ type: 'array', minItems: 2n, items: STRING }, { rule: 'self.size() > 1' })
  expect(await messages(schema, ['a'], ['a'])).toEqual([])
  expect(await messages(schema, ['b'], ['a'])).toHaveLength(2)
})

test('a rule that cannot be evaluated does not ratchet', async () => {
  const list = []
  expect(
    await messages(ruled({ type: 'array', items: STRING }, { rule: "self[0] == 'a'", message: 'm' }), list, list),
  ).toEqual(['x: Invalid value: "array": index out of bounds: 0 evaluating rule: m'])
})

test('a format is checked in an alternative that names no type', async () => {
  const schema = { ...STRING, oneOf: [{ format: 'ipv4' }, { format: 'ipv6' }] }
  expect(await messages(schema, '::1')).toEqual([])
  expect(await messages(schema, 'x')).toContain('x: Invalid value: "x": x in body must be of type ipv4: "x"')
})

test('of the alternatives that fail, the one with more checks is reported', async () => {
  const found = await messages({ ...STRING, anyOf: [{ pattern: '^a' }, { format: 'date' }] }, 'b')
  expect(found.slice(1)).toEqual(['x: Invalid value: "b": x in body must be of type date: "b"'])
})

test('a list that had repeated items may keep some', async () => {
  expect(await messages(STRING_SET, ['b', 'b'], ['a', 'a'])).toEqual([])
})

test('the status subresource checks the status alone, and spells paths from there', async () => {
  const validator = await loadValidator(objectOf({ status: objectOf({ a: { ...STRING, minLength: 1n } }) }, 'spec'))
  expect(validator({ status: { a: '' } }, {}, [], true)).toMatchObject([
    { path: ['status', 'a'], message: 'status.a: Invalid value: "": a in body should be at least 1 chars long' },
  ])
})

test('an embedded resource loses empty metadata, and a field without a type its null', () => {
  const object = { pod: { metadata: { name: 'a', labels: {}, creationTimestamp: null } }, any: null, text: null }
  expect(prune(object, objectOf({ pod: embedded, any: {}, text: STRING }), false).value).toEqual({
    pod: { metadata: { name: 'a' } },
    text: null,
  })
})

test('owner references must be whole, and two controllers are printed as Go does', () => {
  const found = (...ownerReferences) =>
    validateMetadata({ metadata: { name: 'a', ownerReferences } }, undefined, 'subdomain').map(({ message }) => message)
  const owner = { controller: true, uid: '1', name: 'a', kind: 'A', apiVersion: 'v1' }
  expect(found({ ...owner, uid: '' })).toEqual(['metadata.ownerReferences.uid: Invalid value: "": must not be empty'])
  expect(found(owner, { ...owner, uid: '2' })[0]).toContain(
    '[{"apiVersion":"v1","kind":"A","name":"a","uid":"1","controller":true},',
  )
})

test('a transition rule waits for an old value', async () => {
  const schema = ruled(STRING, { rule: 'self == oldSelf', message: 'immutable' })
  expect(await messages(schema, 'a')).toEqual([])
  expect(await messages(schema, 'a', 'b')).toEqual(['x: Invalid value: "string": immutable'])
})

test('an enum error keeps the rules from running', async () => {
  const found = await messages(ruled({ ...STRING, enum: ['a'] }, { rule: 'false' }), 'b')
  expect(found[1]).toMatch(/^<nil>: Invalid value: null: some validation rules were not checked/)
})

test.each([
  ['ipv6', '::ffff:10.0.0.1', '1::2::3'],
  ['cidr', 'fd00::/8', '10.0.0.0/33'],
  ['date-time', '2024-02-29T10:00:00.5+01:00', '2024-02-29 10:00'],
  ['duration', '3 days', 'soon'],
  ['hostname', 'db.example.org', '-db.example.org'],
  ['mac', '00:1a:2b:3c:4d:5e', '00:1a:2b:3c:4d'],
  ['isbn', '0-306-40615-2', '0-306-40615-3'],
  ['uri', 'https://example.org/a', 'example.org/a'],
  ['uri', '/a', 'http://a:x'],
  ['hostname', 'a-b', 'my-host'],
  ['email', '"a b"@c', 'a..b@c'],
  ['ipv4', '::ffff:1.2.3.4', '::1'],
  ['ipv6', '1:2:3:4:5:6:7::', '::ffff:01.2.3.4'],
  ['creditcard', '4111x1111x1111x1111', '0000000000000000'],
  ['duration', '1h and 5 cats', '99999999999999999999h'],
])('format %s takes %s and not %s', (format, good, bad) => {
  expect([good, bad].map(checkOfFormat(format))).toEqual([true, false])
})

test('pruning keeps what is preserved, but not inside its declared objects', () => {
  const values = { ...objectOf({ image: objectOf({ tag: STRING }) }), 'x-kubernetes-preserve-unknown-fields': true }
  const object = { kind: 'A', values: { any: 1n, image: { tag: null, pull: 'x' } }, other: 1n }
  expect(prune(object, objectOf({ values }), true)).toEqual({
    value: { kind: 'A', values: { any: 1n, image: {} } },
    unknown: [['values', 'image', 'pull'], ['other']],
  })
})

test('names follow the rule of their kind, and a bad label is found at its key', () => {
  const object = { metadata: { name: 'system:a', labels: { team: 'a b' } } }
  expect(validateMetadata(object, undefined, 'segment').map(({ path }) => path)).toEqual([
    ['metadata', 'labels', 'team'],
  ])
  expect(validateMetadata(object, undefined, 'subdomain')).toHaveLength(2)
})
