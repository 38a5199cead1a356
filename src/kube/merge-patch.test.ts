import { expect, it } from 'vitest'
import { mergePatch } from './merge-patch.ts'

it('merges maps, and removes what is null', () => {
  expect(mergePatch({ a: { b: 'x', c: 'y' } }, { a: { b: null, d: 'z' } })).toEqual({ a: { c: 'y', d: 'z' } })
})

it('drops null fields inside a list, unless the list replaces a map', () => {
  const list = [null, { a: null, b: 'x' }]
  expect(mergePatch({ map: {} }, { list, map: list })).toEqual({ list: [null, { b: 'x' }], map: list })
})
