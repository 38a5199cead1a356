import fc from 'fast-check'
import { deflateRawSync } from 'node:zlib'
import { expect, it } from 'vitest'
import { readLink, writeLink } from './link.ts'

const src = (text) => `src=${deflateRawSync(text).toString('base64url')}`

it('carries any files', async () => {
  const text = fc.string({ unit: 'binary' })
  const files = fc.array(fc.record({ name: text, text }, { noNullPrototype: true }), { minLength: 1, maxLength: 4 })
  await fc.assert(
    fc.asyncProperty(files, async (given) => {
      expect((await readLink(await writeLink({ name: 'n', files: given, view: {} }))).files).toEqual(given)
    }),
    { seed: 1, numRuns: 30 },
  )
})

it('opens a link that a script made', async () => {
  expect((await readLink(src('a: é'))).files).toEqual([{ name: 'input.yaml', text: 'a: é' }])
})

it.each([
  ['is not base64', 'src=!!!', /damaged/],
  ['inflates past the limit', src(' '.repeat(5_000_000)), /4 MB/],
  ['is from a newer release', 'v99=AAAA', /newer/],
])('names the cause when a link %s', async (_case, fragment, message) => {
  await expect(readLink(fragment)).rejects.toThrow(message)
})
