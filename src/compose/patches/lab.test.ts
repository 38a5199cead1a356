import { describe, expect, test } from 'vitest'
import { tryTransforms } from './lab.ts'

const text = (type, settings) => ({ type: 'string', string: { type, ...settings } })
const convert = (toType, format = 'none') => ({ type: 'convert', convert: { toType, format } })
const math = (type, field, operand) => ({ type: 'math', math: { type, [field]: operand } })
const match = (settings) => ({
  type: 'match',
  match: { patterns: [{ type: 'regexp', regexp: '^a', result: 1n }], ...settings },
})

async function outcome(value, transforms, mode) {
  const { result, error } = await tryTransforms(value, transforms, mode)
  return error ?? result.value
}

describe.each(['native', 'function'])('in %s mode', (mode) => {
  test.each([
    ['a', [{ type: 'map', map: { a: 2n } }, text('Format', { fmt: '%d' })], '%!d(float64=2)'],
    ['abc', [match({})], 1n],
    ['x', [match({})], null],
    ['x', [match({ fallbackTo: 'Input' })], 'x'],
    [10.9, [math('ClampMax', 'clampMax', 10n)], 10.9],
    [1e300, [math('ClampMin', 'clampMin', 3n)], 3n],
    ['9223372036854775807', [convert('int64'), math('Multiply', 'multiply', 2n)], -2n],
    ['straße', [text('Convert', { convert: 'ToUpper' })], 'STRAßE'],
    ['/w==', [text('Convert', { convert: 'FromBase64' }), text('Convert', { convert: 'ToBase64' })], '/w=='],
    ['/w==', [text('Convert', { convert: 'FromBase64' })], '\ufffd'],
    ['Wikipedia', [text('Convert', { convert: 'ToAdler32' })], '300286872'],
    ['abc', [text('Convert', { convert: 'ToSha1' })], 'a9993e364706816aba3e25717850c26c9cd0d89d'],
    [{ b: '<', a: 1n }, [text('Convert', { convert: 'ToJson' })], '{"a":1,"b":"\\u003c"}'],
    ['a-b', [text('Regexp', { regexp: { match: '(x)?-(.)', group: 1n } })], ''],
    ['a.txt', [text('TrimSuffix', { trim: '.txt' }), text('TrimSuffix', { trim: '' })], 'a'],
    ['1Ki', [convert('float64', 'quantity')], 1024n],
    ['[1]', [convert('array', 'json')], [1n]],
    [2n, [convert('bool')], false],
    [true, [convert('float64'), convert('string')], '1'],
  ])('%o through %o', async (value, transforms, result) => {
    expect(await outcome(value, transforms, mode)).toEqual(result)
  })

  test.each([
    [null, [match({})], "unsupported input type 'null'"],
    ['x', [match({ fallbackTo: 'Input', fallbackValue: 'y' })], 'cannot set both'],
    ['constructor', [{ type: 'map', map: { a: 'b' } }], 'key constructor is not found in map'],
    [[], [convert('string')], 'invalid input type []interface {}'],
    ['1', [convert('int', 'quantity')], 'conversion from string to int64 is not supported with format quantity'],
    ['NaN', [convert('float64')], 'cannot marshal value to JSON: json: unsupported value: NaN'],
    ['ab', Array(30).fill(text('Format', { fmt: '%[1]s%[1]s' })), "Patchbay's limit"],
  ])('refuses %o', async (value, transforms, message) => {
    expect(await outcome(value, transforms, mode)).toContain(message)
  })
})

test.each([
  [42n, [text('Format', { fmt: '%d' })], '42', '%!d(float64=42)'],
  [['a', 'b'], [text('Join', { join: { separator: ', ' } })], 'a, b', 'a, b,'],
  ['a', [{ type: 'string', string: { fmt: '%s!' } }], 'a!', expect.stringContaining('type is required')],
  [
    'a',
    [text('Replace', { replace: { search: 'a', replace: '$&' } })],
    expect.stringContaining('Unsupported value'),
    '$&',
  ],
  ['a', [{ ...text('Format', { fmt: '%s' }), extra: 1n }], 'a', expect.stringContaining('unknown name "extra"')],
  [
    'a',
    [convert('int')],
    expect.stringContaining('cannot convert value a: strconv'),
    expect.stringContaining('resolve: strconv'),
  ],
])('the modes differ for %o through %o', async (value, transforms, native, inFunction) => {
  expect(await outcome(value, transforms, 'native')).toEqual(native)
  expect(await outcome(value, transforms, 'function')).toEqual(inFunction)
})

test('each stage has its value and Go type, up to the one that fails', async () => {
  const trial = await tryTransforms(
    3n,
    [convert('int64'), convert('string'), math('Multiply', 'multiply', 2n)],
    'function',
  )
  expect([trial.input, ...trial.stages].map(({ value, type }) => [value, type])).toEqual([
    [3, 'float64'],
    [3n, 'int64'],
    ['3', 'string'],
  ])
  expect(trial.error).toContain('input is required to be a number')
})
