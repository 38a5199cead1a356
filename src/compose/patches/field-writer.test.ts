import fc from 'fast-check'
import { expect, it } from 'vitest'
import { setField } from '../../kube/fieldpath.ts'
import { FieldWriter } from './field-writer.ts'

it('shares the map of a repeated write', () => {
  const [writer, tags] = [new FieldWriter(), { a: 'b' }]
  const [first, second] = [1n, 2n].map((round) => writer.set({ round, tags }, ['tags', 'c'], 'd'))
  expect(second).toEqual({ round: 2n, tags: { a: 'b', c: 'd' } })
  expect(second.tags).toBe(first.tags)
})

it('gives what setField gives, or its error, whatever it wrote before', () => {
  const documents = fc.constantFrom({}, { a: null }, { a: 'text' }, { a: { a: {} } }, { a: { a: null } }, { a: [null] })
  const paths = fc.constantFrom(['a'], ['a', 'a'], ['a', 0], ['a', 'a', 'b'], ['a', 0, 'b'], ['b', 'a', 'b'])
  const outcome = (write) => {
    try {
      return write()
    } catch (error) {
      return error.message
    }
  }
  const property = fc.property(fc.array(fc.tuple(documents, paths, fc.constantFrom('x', null))), (writes) => {
    const writer = new FieldWriter()
    for (const write of writes) expect(outcome(() => writer.set(...write))).toEqual(outcome(() => setField(...write)))
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})
