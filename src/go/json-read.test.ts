import fc from 'fast-check'
import { expect, it } from 'vitest'
import { GoError } from './error.ts'
import { unmarshal } from './json-read.ts'

const SEEDED = { seed: 1, numRuns: 3000 }

function outcome(read, refusal) {
  try {
    return { value: read() }
  } catch (error) {
    if (error instanceof refusal) return 'refused'
    throw error
  }
}

it('takes and refuses what JSON.parse does, with the same values', () => {
  const slips = fc.constantFrom('', ...'{ } [ ] , : " \\ \\u0 - 0 . + nul é "__proto__":'.split(' '), ' ', '\n')
  const values = fc.jsonValue({ maxDepth: 3 }).map((value) => JSON.stringify(value))
  fc.assert(
    fc.property(values, fc.nat(), fc.nat(2), slips, (json, place, cut, slip) => {
      const at = place % (json.length + 1)
      const text = json.slice(0, at) + slip + json.slice(at + cut)
      // Go refuses a number past float64's range, where JavaScript gives an infinity.
      const finite = (_, value) => (value === Infinity || value === -Infinity ? JSON.parse('') : value)
      expect(outcome(() => unmarshal(text), GoError)).toEqual(outcome(() => JSON.parse(text, finite), SyntaxError))
    }),
    SEEDED,
  )
})
