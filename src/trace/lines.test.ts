import { expect, it } from 'vitest'
import { LineIndex } from './lines.ts'

it('counts lines from 1, whatever ends a line', () => {
  const text = 'a\r\nbb\rc\n\nd'
  const index = new LineIndex(text)
  expect(['a', 'b', 'c', 'd'].map((letter) => index.lineAt(text.indexOf(letter)))).toEqual([1, 2, 3, 5])
  expect([index.startOf(2), index.startOf(99)]).toEqual([3, 9])
})
