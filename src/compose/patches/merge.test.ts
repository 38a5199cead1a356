import { expect, test } from 'vitest'
import { mergedAt } from './merge.ts'

const KEEP = { keepMapValues: true }
const APPEND = { appendSlice: true }

test.each([
  ['no options replace', { a: 1n }, { b: 2n }, undefined, { b: 2n }],
  ['forcing overwrites, deeply', { a: { x: 1n, y: 1n } }, { a: { x: 2n } }, {}, { a: { x: 2n, y: 1n } }],
  ['forcing writes a null', { a: 1n }, { a: null }, {}, { a: null }],
  ['keeping skips a null', {}, { a: null, b: 1n }, KEEP, { b: 1n }],
  [
    'keeping fills zero values',
    { a: '', b: false, c: 'x' },
    { a: 'n', b: true, c: 'n' },
    KEEP,
    { a: 'n', b: true, c: 'x' },
  ],
  ['keeping leaves a list', [1n], [2n], KEEP, [1n]],
  ['keeping leaves a scalar where a map comes', 'x', { a: 1n }, KEEP, 'x'],
  ['a null source replaces', { a: 1n }, null, KEEP, null],
  [
    'appending skips what is there',
    [{ a: 1n, b: 2n }],
    [{ b: 2n, a: 1n }, 'x', 'x'],
    APPEND,
    [{ a: 1n, b: 2n }, 'x', 'x'],
  ],
  ['appending tells int64 from float64', [1n], [1], APPEND, [1n, 1]],
  ['appending repeats in a nested list', { a: [1n] }, { a: [1n] }, APPEND, { a: [1n, 1n] }],
  ['appending nothing to nothing gives null', [], [], APPEND, null],
])('%s', (_, old, value, options, merged) => {
  expect(mergedAt({ field: old }, ['field'], value, options)).toEqual(merged)
})

test('a list cannot be appended to a string', () => {
  expect(() => mergedAt({ field: '' }, ['field'], [1n], APPEND)).toThrow('different type ([]interface {}, string)')
})
