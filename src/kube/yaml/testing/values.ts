import fc from 'fast-check'

const pieces = [
  ...Array.from(' :-#\'"\\\n\t,[{?é'),
  'yes',
  '0',
  '1e3',
  'word',
  'a long run of plain words that fills a line ',
]
const text = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join(''))
const scalar = fc.oneof(text, text, fc.constantFrom(null, true, 7n, -1.5, 1e-7))

/** Maps of values whose strings look like YAML syntax. */
export const { anyMap, anyValue } = fc.letrec((tie) => ({
  anyValue: fc.oneof({ maxDepth: 3 }, scalar, fc.array(tie('anyValue'), { maxLength: 3 }), tie('anyMap')),
  anyMap: fc.dictionary(text, tie('anyValue'), { maxKeys: 3, noNullPrototype: true }),
}))
