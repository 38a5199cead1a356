import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { applyEdits } from './apply-edits.ts'
import * as edit from './edit.ts'
import { readYaml } from './read.ts'
import { anyValue } from './testing/values.ts'

function after(text, make) {
  return applyEdits([{ name: 'f', text }], make(readYaml('f', text).documents[0].source))[0].text
}

describe('edits', () => {
  it.each([
    ['a: 1 # one\n', (s) => edit.replaceValue(s.at('a'), 'no'), 'a: "no" # one\n'],
    ["a: 'x'\n", (s) => edit.replaceValue(s.at('a'), 'z'), "a: 'z'\n"],
    ['a:\nb: 1\n', (s) => edit.replaceValue(s.at('a'), 2n), 'a: 2\nb: 1\n'],
    ['a:\n- 1\nb: 1\n', (s) => edit.replaceValue(s.at('a'), 2n), 'a: 2\nb: 1\n'],
    ['a: {p: x}\n', (s) => edit.replaceValue(s.at('a', 'p'), 'l[k]'), "a: {p: 'l[k]'}\n"],
    ['a: 1.10 # v\n', (s) => edit.quoteValue(s.at('a')), 'a: "1.10" # v\n'],
    ['a: 1\n', (s) => edit.renameKey(s.at('a'), 'on'), '"on": 1\n'],
    ['- a: 1 # c\n- b\n', (s) => edit.setField(s, [0, 'p', 'q'], 1n), '- a: 1 # c\n  p:\n    q: 1\n- b\n'],
    ['a: 1\r\n', (s) => edit.setField(s, ['b', 'c'], 1n), 'a: 1\r\nb:\r\n  c: 1\r\n'],
    ['\ufeffa: 1', (s) => edit.setField(s, ['b'], 1n), '\ufeffa: 1\nb: 1'],
    ['a: {b: 1}\n', (s) => edit.setField(s, ['a', 'c', 'd'], 1n), 'a: {b: 1, c: {d: 1}}\n'],
    ['a: {}\n', (s) => edit.setField(s, ['a', 'c'], 1n), 'a:\n  c: 1\n'],
    ['{\n  "a": 1\n}', (s) => edit.setField(s, ['b'], 'x'), '{\n  "a": 1,\n  "b": "x"\n}'],
    [
      'l:\n  - a\n# end\n',
      (s) => edit.appendItem(s, ['l'], { b: 1n, a: 2n }),
      'l:\n  - a\n  - b: 1\n    a: 2\n# end\n',
    ],
    ['l: [a]\n', (s) => edit.appendItem(s, ['l'], 'b'), 'l: [a, b]\n'],
    ['k: 1\n', (s) => edit.appendItem(s, ['l'], 'b'), 'k: 1\nl:\n- b\n'],
    ['l:\n  - a\n', (s) => edit.insertItemBefore(s.at('l', 0), 'b'), 'l:\n  - b\n  - a\n'],
    ['a: 1 # a\n# b\nb: 2\n', (s) => edit.removeEntry(s.at('a')), '# b\nb: 2\n'],
    ['a: 1 # a\r\nb: 2\r\n', (s) => edit.removeEntry(s.at('b')), 'a: 1 # a\r\n'],
    ['- a: 1\n  b: 2\n', (s) => edit.removeEntry(s.at(0, 'a')), '- b: 2\n'],
    ['- a\n-\n  b: 2\n- c\n', (s) => edit.removeEntry(s.at(1)), '- a\n- c\n'],
    ['l: [a, b, c]\n', (s) => edit.removeEntry(s.at('l', 2)), 'l: [a, b]\n'],
    ['l:\n- a\n', (s) => edit.removeEntry(s.at('l', 0)), 'l: []\n'],
  ])('%# changes %j', (text, make, expected) => {
    expect(after(text, make)).toBe(expected)
  })

  it('offers no fix for a field that is not written', () => {
    const { source } = readYaml('f', 'a: 1').documents[0]
    expect(edit.fixOf('Quote', edit.quoteValue(source.at('a')), edit.quoteValue(source.at('b')))).toBeUndefined()
  })

  it.each([
    ['', 'b: 1\n'],
    ['a: 1', 'a: 1\n---\nb: 1\n'],
    ['a: 1\n---\n', 'a: 1\n---\nb: 1\n'],
    ['```\na: 1\n```\n', '```\na: 1\n```\n```yaml\nb: 1\n```\n'],
  ])('appends a document to %j', (text, expected) => {
    const file = { name: 'f', text }
    expect(applyEdits(text ? [file] : [], edit.appendDocument(file, { b: 1n }))[0].text).toBe(expected)
  })

  it('sets any value in any layout', () => {
    const layouts = ['k: 1', 'k: # c', 'k:', 'k: |\n  a', 'k:\n- a', 'k:\n  a: 1 # c', 'k: [a]', 'k: {}', 'z: 1']
    const property = fc.property(fc.constantFrom(...layouts), anyValue, (layout, value) => {
      const text = after(`m:\n- ${layout.replaceAll('\n', '\n  ')}\nz: 1\n`, (s) =>
        edit.setField(s, ['m', 0, 'k'], value),
      )
      const read = readYaml('f', text).documents[0]?.value
      expect([read?.m[0].k, read?.z]).toEqual([value, 1n])
    })
    fc.assert(property, { seed: 1, numRuns: 400 })
  })
})
