import fc from 'fast-check'
import { deflateRawSync } from 'node:zlib'
import { describe, expect, it } from 'vitest'
import { DICTIONARY } from './dictionary.ts'
import { readLink, writeLink } from './link.ts'
import { MAX_LINK_BYTES, unpack } from './packing.ts'
import { ShareError } from './snapshot.ts'
import { hostileSnapshot } from './testing/hostile.ts'

const src = (text) => `src=${deflateRawSync(text).toString('base64url')}`
const numbered = (word) => Array.from({ length: 300 }, (_, index) => `${word}${index * 7919}: ${index}\n`).join('')
const FILES = ['a', 'b', 'c'].map((word) => ({ name: `${word}.yaml`, text: numbered(word) }))
const RESULT = { engine: '0.0.1', digest: 'abc', verdict: 'settled' }
const LINK = writeLink({ name: 'n', files: FILES, view: {} }, RESULT)

it('carries any workspace', () => {
  fc.assert(
    fc.property(hostileSnapshot, (snapshot) => {
      const link = writeLink(snapshot, RESULT)
      expect(link).toMatch(/^v1=\d+\.[\w-]+\.[\da-f]{6}$/)
      expect(readLink(link)).toEqual({ snapshot, result: RESULT })
    }),
    { seed: 1, numRuns: 200 },
  )
})

it('opens a link that a script made', () => {
  expect(readLink(src('a: é'))).toEqual({
    snapshot: { name: 'Shared link', files: [{ name: 'input.yaml', text: 'a: é' }], view: {} },
  })
})

it.each([
  ['a whole URL', `https://example.org/patchbay/?a=b#${LINK}`],
  ['wrapped by mail', LINK.replace(/.{70}/g, '$&%0D%0A ')],
  ['with escaped punctuation', LINK.replace('=', '%3D').replaceAll('_', '\\_')],
  ['followed by punctuation', `${LINK}).`],
  ['without the end of its check', LINK.slice(0, -3)],
])('reads a link that is %s', (_case, link) => {
  expect(readLink(link)).toEqual(readLink(LINK))
})

it('leaves other fragments alone', () => {
  expect(readLink('#example=network')).toBeUndefined()
})

describe('a link that is not whole', () => {
  it('gives the files before the cut, and names those after it', () => {
    const { snapshot, damage, result } = readLink(LINK.slice(0, LINK.length * 0.6))
    expect(damage).toMatch(/^This link is cut short: \d+ of its \d+ .* but the end of b.yaml and c.yaml\.$/)
    expect(snapshot.files[0]).toEqual(FILES[0])
    expect(FILES[1].text.startsWith(snapshot.files[1].text)).toBe(true)
    expect(result).toBeUndefined()
  })

  it('gives the start of a script’s text', () => {
    const link = src(FILES[0].text)
    for (let length = 200; length < link.length - 2; length += 7) {
      const { snapshot, damage } = readLink(link.slice(0, length))
      expect(damage).toMatch(/cut short/)
      expect(FILES[0].text.startsWith(snapshot.files[0].text)).toBe(true)
    }
  })

  it('never passes a change or a cut in silence', () => {
    const at = fc.integer({ min: LINK.indexOf('.') + 1, max: LINK.length - 8 })
    fc.assert(
      fc.property(at, fc.constantFrom('A', '_', '!', '', undefined), (index, other) => {
        fc.pre(LINK[index] !== other)
        const link = LINK.slice(0, index) + (other === undefined ? '' : other + LINK.slice(index + 1))
        let message
        try {
          message = readLink(link).damage
        } catch (error) {
          message = error instanceof ShareError && error.message
        }
        expect(message).toMatch(other === undefined ? /cut short/ : /damaged/)
      }),
      { seed: 1, numRuns: 300 },
    )
  })

  it('gives the files of a newer format that it can read', () => {
    const { snapshot, damage } = readLink(LINK.replace('v1', 'v2'))
    expect(damage).toMatch(/format v2, which a newer Patchbay wrote/)
    expect(snapshot.files).toEqual(FILES)
  })

  it('gives the files that come before the limit', () => {
    const files = [
      { name: 'a', length: 1 },
      { name: 'b', length: 9e6 },
    ]
    const text = `${JSON.stringify({ files })}\na${' '.repeat(9e6)}`
    const data = deflateRawSync(text, { dictionary: Buffer.from(DICTIONARY) }).toString('base64url')
    const { snapshot, damage } = readLink(`v1=${data.length}.${data}`)
    expect(damage).toBe('This link holds more than 4 MB of text, the limit. All was recovered but b.')
    expect(snapshot.files).toEqual([{ name: 'a', text: 'a' }])
  })

  it('stops inflating at the limit', () => {
    const { text, fault } = unpack(src(' '.repeat(40e6)).slice(4))
    expect(fault).toBe('oversized')
    expect(text.length).toBeLessThan(MAX_LINK_BYTES * 1.1)
  })

  it.each([
    ['is not base64', 'src=!!!', /damaged/],
    ['is empty', 'v1=', /cut short/],
    ['inflates past the limit', src(' '.repeat(5e6)), /4 MB/],
    ['is from a newer release', 'v99=AAAA', /newer/],
  ])('names the cause when it %s', (_case, fragment, message) => {
    expect(() => readLink(fragment)).toThrow(message)
  })
})

it('refuses to write a link that could not be read', () => {
  expect(() => writeLink({ name: '', files: [{ name: 'a', text: 'é'.repeat(2.1e6) }], view: {} })).toThrow(/4 MB/)
})
