import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { ENGINE_VERSION } from '../engine/version.ts'
import { readImport } from './import.ts'
import { readIssue } from './issue.ts'
import { readLink } from './link.ts'
import { readStored, writeStored } from './stored.ts'
import { FIXED, fixture } from './testing/samples.ts'

it('opens a link of format 1', () => {
  expect(readLink(fixture('link-v1.txt').toString())).toEqual(FIXED)
})

it('opens an issue of format 1', () => {
  expect(readIssue(fixture('issue-v1.md').toString())).toEqual(FIXED.snapshot)
})

it('opens an export of format 1', async () => {
  const { snapshot } = await readImport([{ path: 'a.zip', content: new Blob([fixture('export-v1.zip')]) }])
  expect(snapshot).toEqual(FIXED.snapshot)
})

it('opens a stored workspace of format 1', () => {
  const storage = JSON.parse(fixture('storage-v1.json').toString())
  const stored = readStored(storage['patchbay:workspace:a1'], storage['patchbay:view:a1'])
  expect(stored).toEqual({ ...FIXED.snapshot, changed: 1 })
  expect(readStored(writeStored(stored), '')).toEqual({ ...stored, view: {} })
})

it.each(['', '{"version":1', '{"version":1,"files":[7]}', '{"version":2,"files":[{"name":"a","text":""}]}'])(
  'leaves the stored text %s alone',
  (text) => expect(readStored(text, '')).toBeUndefined(),
)

it('names the release in what it writes', () => {
  expect(ENGINE_VERSION).toBe(JSON.parse(readFileSync('package.json', 'utf8')).version)
})
