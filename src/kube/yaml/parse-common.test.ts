import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { parseCommon } from './parse-common.ts'
import { parseGeneral } from './parse.ts'
import { anyMap } from './testing/values.ts'
import { writeFlow, writeYaml } from './write.ts'

const COMMON = `# A comment
---
apiVersion: v1 # another
"quoted key" : 'it''s
  long'
empty:
anchored: &a
  url: http://example.org/#top
  text: one
    two

    three
again: *a
list:
- a: "tab\\t\\"quote\\""
  b: [1, -2, {c: d, "e":f}, [],]
-
  - - nested
    - # nothing
- | # why
  literal

    # text
- >-
  folded
  lines

  twice
flow: {
    a: 1, # one
    b: [x y]
  }
below:
  value
--- # blank
---
  - last`

const PIECES = [
  ...Array.from(' \n:-#\'"\\,[]{}?|>&*!%.aé\u00a0\u2028'),
  '  ',
  ': ',
  '- ',
  ' #',
  '\n  ',
  '---\n',
  '|+',
  '|2',
]

const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom('', ...PIECES)), { maxLength: 3 })

const WORDS = ['a', 'b c', '"d"', "'e'", '', '[f]', '{g: h}', '[', ']', 'i,', '|', '>', '|-', '&j', '*j', '# k', '---']
const line = fc
  .tuple(
    fc.nat(4),
    fc.constantFrom('', '', 'k:', 'k: ', 'k: ', '-', '- ', '- k: '),
    fc.constantFrom(...WORDS),
    fc.constantFrom('', '', ' ', ' # c'),
  )
  .map(([indent, ...rest]) => ' '.repeat(indent) + rest.join(''))

const SOURCES = {
  'a sample of each form': fc.constant(COMMON),
  'written values': anyMap.map((value) => writeYaml(value)),
  'values in brackets': anyMap.map((value) => `a: ${writeFlow(value)}\n`),
  'lines in any order': fc.array(line, { maxLength: 5 }).map((lines) => `top:\n${lines.join('\n')}`),
}

describe('parseCommon', () => {
  it('reads the common forms as the general parser does', () => {
    expect(parseCommon(COMMON)).toEqual(parseGeneral(COMMON))
  })

  it.each(Object.entries(SOURCES))('gives the same trees or none, on edits of %s', (_, source) => {
    let taken = 0
    const property = fc.property(source, edits, (whole, changes) => {
      const text = changes.reduce((edited, [place, cut, piece]) => {
        const at = place % (edited.length + 1)
        return edited.slice(0, at) + piece + edited.slice(at + cut)
      }, whole)
      const trees = parseCommon(text)
      if (trees === undefined) return
      taken++
      expect(trees).toEqual(parseGeneral(text))
    })
    fc.assert(property, { seed: 1, numRuns: 1000 })
    expect(taken).toBeGreaterThan(100)
  })

  it.each([
    ['deep nesting', `a: ${'['.repeat(100_000)}`],
    ['a long key', `${'k'.repeat(2000)}: 1`],
    ['a tag', 'a: !!str 1'],
    ['a mistake', 'a: b: c'],
  ])('leaves %s to the general parser', (_, text) => {
    expect(parseCommon(text)).toBeUndefined()
  })
})
