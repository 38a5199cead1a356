import { describe, expect, it } from 'vitest'
import { changes } from './diff.ts'
import { withFloats, withIntegers } from './numbers.ts'
import { spellPath, valueAt, withValueAt } from './path.ts'
import { compact, jsonEqual, own, withKey } from './value.ts'

describe('maps', () => {
  it.each(['__proto__', 'constructor', 'toString'])('hold the key %s like any other', (key) => {
    expect(own({}, key)).toBeUndefined()
    const map = withValueAt(compact({ [key]: { a: 1n } }), [key, 'b'], 2n)
    expect(Object.entries(map)).toEqual([[key, { a: 1n, b: 2n }]])
    expect(valueAt(withFloats(map), [key, 'b'])).toBe(2)
    expect(Object.keys(withKey(map, key, undefined))).toEqual([])
    expect(Object.getPrototypeOf(map)).toBe(Object.prototype)
  })

  it('share what a write leaves alone', () => {
    const before = { a: { b: 1n }, c: { d: [1n] } }
    expect(withValueAt(before, ['a', 'b'], 1n)).toBe(before)
    expect(withValueAt(before, ['x', 'y'], undefined)).toBe(before)
    expect(withValueAt(before, ['a', 'b'], 2n).c).toBe(before.c)
  })
})

describe('numbers', () => {
  it('lose digits beyond 2^53 as a float64, and come back as JSON spells them', () => {
    expect(withIntegers(withFloats([9007199254740993n, 1234567890123456789n]))).toEqual([
      9007199254740992n,
      1234567890123456800n,
    ])
  })

  it('stay floats when they are not whole or do not fit an int64', () => {
    expect(withIntegers([2, 2.5, 1e19, 1e21])).toEqual([2n, 2.5, 1e19, 1e21])
  })

  it('are equal as JSON across the two types', () => {
    expect(jsonEqual({ a: 3n, b: [] }, { b: [], a: 3 })).toBe(true)
    expect(jsonEqual(9007199254740993n, 9007199254740992n)).toBe(false)
    expect(jsonEqual({ a: null }, {})).toBe(false)
  })
})

it('lists the fields that differ, by their paths', () => {
  const found = changes(
    { a: [1n, 2n], m: { 'x.y/z': 'old' }, n: 1n },
    { a: [1n], m: { 'x.y/z': 'new' }, n: 1, o: null },
  )
  expect(found.map(({ path, before, after }) => [spellPath(path), before, after])).toEqual([
    ['a[1]', 2n, undefined],
    ['m[x.y/z]', 'old', 'new'],
    ['o', undefined, null],
  ])
})
