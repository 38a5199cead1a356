import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { readYaml } from './read.ts'
import { anyMap } from './testing/values.ts'
import { writeFlow, writeYaml, writeYamlLines } from './write.ts'

describe('writeYaml', () => {
  it.each([
    ['yes', '"yes"'],
    ['0o755', '"0o755"'],
    ['1:30', '"1:30"'],
    ['2024-01-02T03:04:05Z', '"2024-01-02T03:04:05Z"'],
    ['', '""'],
    ['500m', '500m'],
    ['10.0.0.0/16', '10.0.0.0/16'],
    ['arn:aws:s3:::b', 'arn:aws:s3:::b'],
    ['*', "'*'"],
    ["it's: so", "'it''s: so'"],
    ['a\tb', '"a\\tb"'],
    ['\x1b[0m😀', '"\\e[0m\\U0001F600"'],
    ['a\nb', '|-\n  a\n  b'],
    [' a\n\n', '|2+\n   a\n'],
    ['a \nb', '"a \\nb"'],
    [3, '3'],
    [1234567.5, '1.2345675e+06'],
    [0.00001, '1e-05'],
    [9007199254740993n, '9007199254740993'],
  ])('writes %s as kubectl does', (value, text) => {
    expect(writeYaml({ k: value })).toBe(`k: ${text}\n`)
  })

  it('sorts keys naturally', () => {
    expect(writeYaml({ k10: 1, k2: 1, a: 1, B: 1, _: 1, 'k-': 1 }).match(/^[^:\n]+/gm)).toEqual(
      '_ B a k- k2 k10'.split(' '),
    )
  })

  it('folds at the first space past column 80', () => {
    expect(writeYaml({ k: 'word '.repeat(17) + 'end' })).toBe(`k: ${'word '.repeat(15)}word\n  word end\n`)
  })

  it('gives each line its field', () => {
    expect(writeYamlLines({ ports: [{ name: 'web', text: 'a\n' }, [1n]], z: {} })).toEqual([
      { text: 'ports:', path: ['ports'] },
      { text: '- name: web', path: ['ports', 0, 'name'] },
      { text: '  text: |', path: ['ports', 0, 'text'] },
      { text: '    a', path: ['ports', 0, 'text'] },
      { text: '- - 1', path: ['ports', 1, 0] },
      { text: 'z: {}', path: ['z'] },
    ])
  })

  it('writes what reads back the same, in block and flow style', () => {
    const property = fc.property(anyMap, (value) => {
      for (const text of [writeYaml(value), writeFlow(value), writeFlow(value, true)]) {
        expect(readYaml('f', text).documents[0]?.value).toEqual(value)
      }
    })
    fc.assert(property, { seed: 1, numRuns: 300 })
  })
})
