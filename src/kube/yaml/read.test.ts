import { describe, expect, it } from 'vitest'
import { MAX_NESTING } from './limits.ts'
import { readYaml } from './read.ts'

const first = (text) => readYaml('f', text).documents[0]
const at = (text, { start, end }) => text.slice(start, end)

describe('readYaml', () => {
  it.each([
    ['yes', true],
    ['Off', false],
    ['~', null],
    ['0755', 493n],
    ['08', 8n],
    ['0x1F', 31n],
    ['1_000', 1000n],
    ['1e3', 1000n],
    ['1.10', 1.1],
    ['9223372036854775807', 2n ** 63n - 1n],
    ['9223372036854775808', 2 ** 63],
    ['1:30', '1:30'],
    ['2024-01-01', '2024-01-01'],
    ['1e999', '1e999'],
    ['"1"', '1'],
    ['!!str 1', '1'],
    ['!!binary aGk=', 'hi'],
    ['"a"# comment', 'a'],
    ['"a\nb"', 'a b'],
    ["[a,\nit's, 'b]'\n]", ['a', "it's", 'b]']],
  ])('reads %j as Kubernetes does', (text, value) => {
    expect(first(`m:\n  k: ${text}\n`).value.m.k).toEqual(value)
  })

  it('merges, and lets a later << win', () => {
    expect(first('a: &a {p: 1, q: 1}\nb: {<<: *a, p: 2}\nc: {p: 2, <<: *a}').value).toMatchObject({
      b: { p: 2n, q: 1n },
      c: { p: 1n },
    })
  })

  it('warns of a duplicate key, and keeps the last', () => {
    expect(readYaml('f', 'a: 1\na: 2')).toMatchObject({
      documents: [{ value: { a: 2n } }],
      diagnostics: [{ code: 'yaml-duplicate-key' }],
    })
  })

  it.each([
    [String.raw`a: "it\'s \\'"`, String.raw`it's \'`],
    ['a: [-]', ['-']],
    ['a: [cat, -, {b: -}]', ['cat', '-', { b: '-' }]],
  ])("reads %s, as Go's reader does", (text, a) => {
    expect(readYaml('f', text)).toMatchObject({ documents: [{ value: { a } }], diagnostics: [] })
  })

  it('stops at the hundredth syntax error', () => {
    expect(readYaml('f', 'a: b: c\n---\n'.repeat(5000)).diagnostics.length).toBeLessThan(110)
  })

  it('keeps __proto__ as a key', () => {
    expect(Object.entries(first('__proto__: {a: b}').value)).toEqual([['__proto__', { a: 'b' }]])
  })

  const bomb = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join('\n')
  it.each([
    ['yaml-syntax', 'a: .inf'],
    ['yaml-syntax', '~: 1'],
    ['yaml-syntax', 'a: "\\/"'],
    ['yaml-syntax', 'a: *.example.org'],
    ['yaml-syntax', 'a: &a [*a]'],
    ['yaml-unquoted-template', 'a: {{ .x }}'],
    ['limit', `a0: &a0 x\n${bomb}`],
    ['limit', '['.repeat(MAX_NESTING + 2) + ']'.repeat(MAX_NESTING + 2)],
    ['limit', '- '.repeat(100_000)],
    ['limit', '? '.repeat(100_000)],
    ['limit', '[\n'.repeat(100_000)],
    ['limit', `[${'a,'.repeat(300_000)}]`],
    ['limit', `a: &a ${'x'.repeat(100_000)}\nb: [${'*a,'.repeat(50)}]`],
  ])('%# refuses a document with %s', (code, text) => {
    expect(readYaml('f', text)).toMatchObject({ documents: [], diagnostics: [{ code, severity: 'error' }] })
  })
})

describe('a source node', () => {
  it('gives ranges without trailing comments, and the nearest ancestor of what is absent', () => {
    const text = 'q: "a\nb"\nl:\n- k: v # c\n\n# d\n'
    const { source } = first(text)
    expect([at(text, source.at('l').range), at(text, source.at('l', 0, 'k').keyRange)]).toEqual(['- k: v', 'k'])
    expect([source.at('l', 0, 'x').exact, at(text, source.at('l', 0, 'x').range)]).toEqual([false, 'k: v'])
  })

  it.each(['k: |\n  a\n    find\n', 'k: >-\r\n  a\r\n\r\n  find\r\n', 'k: "\\u00e9\\n\\\n  find"', "k: 'it''s\nfind'"])(
    'finds a word of the value in %j',
    (text) => {
      const { value, source } = first(text)
      const start = value.k.indexOf('find')
      expect(at(text, source.at('k').slice(start, start + 4))).toBe('find')
    },
  )
})
