import { expect, it } from 'vitest'
import { BUNDLED_SETTINGS } from '../engine/bundled-packs.ts'
import { runSimulation } from '../engine/simulate.ts'
import { describeDifference, resultOf } from './result.ts'
import { FIXED } from './testing/samples.ts'

const resultWith = async (edit: (text: string) => string) => {
  const files = FIXED.snapshot.files.map((file) => ({ ...file, text: edit(file.text) }))
  return resultOf((await runSimulation(files, BUNDLED_SETTINGS)).run)
}

it('has a digest of the world, and not of the text', async () => {
  const result = await resultWith((text) => text)
  expect(await resultWith((text) => `# A comment\n${text}`.replaceAll('\n', '\r\n'))).toEqual(result)
  expect((await resultWith((text) => text.replace('eu-west-1', 'us-east-1'))).digest).not.toBe(result.digest)
  expect(await resultWith((text) => `${text}\n[`)).toBeUndefined()
})

it('says how a result differs from the sender’s', () => {
  const sent = { engine: '0.0.9', digest: 'a', verdict: 'looping' }
  expect(describeDifference(sent, { ...sent, engine: '9' })).toBeUndefined()
  expect(describeDifference(sent, { ...sent, digest: 'b' })).toMatch(/Patchbay 0\.0\.9.* some resources differ/)
  expect(describeDifference(sent, { ...sent, digest: 'b', verdict: 'settled' })).toMatch(
    /“looping” and is now “settled”/,
  )
  expect(describeDifference(sent, undefined)).toMatch(/no result/)
})
