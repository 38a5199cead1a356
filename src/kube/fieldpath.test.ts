import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { GoError } from '../go/error.ts'
import { valueAt } from '../go/path.ts'
import { expandWildcards, FieldNotFound, formatFieldPath, getField, parseFieldPath, setField } from './fieldpath.ts'

const SEEDED = { seed: 7, numRuns: 1000 }

describe('parsing', () => {
  test.each([
    ['spec.ports[0].name', ['spec', 'ports', 0, 'name']],
    ['a[ex.org/b]', ['a', 'ex.org/b']],
    [`a["80"]['b']`, ['a', '80', 'b']],
    ['a.0', ['a', '0']],
    ['a[0]b', ['a', 0, 'b']],
    ['a[-1][4294967296]', ['a', '-1', '4294967296']],
    ['', []],
  ])('%s', (text, path) => {
    expect(parseFieldPath(text)).toEqual(path)
  })

  test.each([
    ['.a', "unexpected '.' at position 0"],
    ['a.', "unexpected '.' at position 1"],
    ['a..b', "unexpected '.' at position 2"],
    ['a.[0]', "unexpected '[' at position 2"],
    ['a[]', "unexpected ']' at position 2"],
    ['a[b[c]', "unexpected '[' at position 3"],
    ['é]', "unexpected ']' at position 2"],
    ['a[0', "unterminated '[' at position 1"],
  ])('refuses %s', (text, message) => {
    expect(() => parseFieldPath(text)).toThrow(`cannot parse path "${text}": ${message}`)
  })

  test('refuses a path too long for the stack', () => {
    expect(() => parseFieldPath('a.'.repeat(100_000) + 'a')).toThrow('limit is 200 segments')
  })
})

describe('reading', () => {
  const object = { list: [1n], none: null, text: 'x' }

  test.each([
    ['other.a', 'other: no such field', true],
    ['list[1]', 'list[1]: no such element', true],
    ['none.a', 'none: expected map, got nil', true],
    ['constructor', 'constructor: no such field', true],
    ['none[0]', 'none: not an array', false],
    ['text.a', 'text: not an object', false],
  ])('%s', (text, message, isAbsent) => {
    const read = () => getField(object, parseFieldPath(text))
    expect(read).toThrow(message)
    expect(read).toThrow(expect.toSatisfy((error) => error instanceof FieldNotFound === isAbsent))
  })
})

describe('writing', () => {
  test('pads a list with nulls, and fills a null in it', () => {
    expect(setField({ a: [null] }, ['a', 0, 2], 'x')).toEqual({ a: [[null, null, 'x']] })
  })

  test('does not go through a null in a map', () => {
    expect(() => setField({ a: null }, ['a', 'b'], 'x')).toThrow('a is not an object')
  })

  test('refuses a huge index', () => {
    expect(() => setField({}, ['a', 1025], 'x')).toThrow('index 1025 is greater than max allowed index 1024')
  })

  test('treats __proto__ as any key', () => {
    expect(Object.keys(setField({}, ['__proto__', 'a'], 'x'))).toEqual(['__proto__'])
  })
})

describe('wildcards', () => {
  test('stand for the fields that exist', () => {
    const object = { a: [{ m: { x: 1n, y: 2n } }, {}] }
    expect(expandWildcards(object, parseFieldPath('a[*].m[*]')).map(formatFieldPath)).toEqual(['a[0].m.x', 'a[0].m.y'])
  })

  test('find nothing in a null, and fail in a scalar', () => {
    expect(() => expandWildcards({ a: [null] }, ['a', '*', '*'])).toThrow(FieldNotFound)
    expect(() => expandWildcards({ a: [1n] }, ['a', '*', '*'])).toThrow(
      'cannot expand wildcards for segments: "a[*][*]": "a[0][*]": cannot expand wildcards: "a[0]": unexpected wildcard usage',
    )
  })
})

describe('laws', () => {
  const key = fc.constantFrom('a', 'b', 'ex.org/c', '__proto__', 'é')
  const path = fc
    .tuple(key, fc.array(fc.oneof(key, fc.nat(3)), { maxLength: 5 }))
    .map(([first, rest]) => [first, ...rest])

  test('a spelt path parses back', () => {
    fc.assert(
      fc.property(path, (each) => {
        expect(parseFieldPath(formatFieldPath(each))).toEqual(each)
      }),
      SEEDED,
    )
  })

  test('a write can be read back, and leaves its input alone', () => {
    fc.assert(
      fc.property(path, fc.nat(5), (each, depth) => {
        const before = setField({}, each, 'old')
        const shorter = each.slice(0, depth + 1)
        expect(getField(setField(before, shorter, 'new'), shorter)).toBe('new')
        expect(valueAt(before, each)).toBe('old')
      }),
      SEEDED,
    )
  })

  test("any text gives a result or one of Go's errors", () => {
    const text = fc.array(fc.constantFrom(...'ab.[]*"0'.split(''), '[*]', '[0]', '9999', '__proto__'), { maxLength: 8 })
    const object = { a: [{ b: null }, 'x'], b: { a: [] } }
    const faults = fc.sample(text, SEEDED).flatMap((parts) =>
      [getField, expandWildcards, (root, each) => setField(root, each, 1n)].flatMap((use) => {
        try {
          use(object, parseFieldPath(parts.join('')))
          return []
        } catch (error) {
          return error instanceof GoError ? [] : [parts.join('')]
        }
      }),
    )
    expect(faults).toEqual([])
  })
})
