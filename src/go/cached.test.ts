import { expect, it } from 'vitest'
import { boundedCache, cached } from './cached.ts'

it('a bounded cache keeps what fits, and starts afresh for one more', () => {
  const cache = boundedCache<string, number>(2)
  let made = 0
  const results = ['a', 'b', 'a', 'b', 'c', 'a', 'c'].map((key) => cached(cache, key, () => ++made))
  expect(results).toEqual([1, 2, 1, 2, 3, 4, 3])
})
