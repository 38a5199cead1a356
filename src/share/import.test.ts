import { strToU8, zipSync } from 'fflate'
import { expect, it } from 'vitest'
import { readImport } from './import.ts'
import { composition, FIXED, fixture, XR } from './testing/samples.ts'

const chosen = (files) => Object.entries(files).map(([path, text]) => ({ path, content: new Blob([text]) }))
const zipOf = (files) => zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])))

const PROJECT = {
  'shop/apis/composition.yaml': composition(''),
  'shop/examples/xr.yml': XR,
  'shop/templates/bucket.tmpl': '{{ . }}',
  'shop/README.md': XR,
  'shop/values.yaml': 'a: b',
  'shop/package.json': '{}',
  'shop/.git/xr.yaml': XR,
  'shop/node_modules/xr.yaml': XR,
}

it.each([
  ['a folder', PROJECT],
  ['a zip', { 'download.zip': zipOf({ ...PROJECT, '__MACOSX/shop/._xr.yml': '\0' }) }],
])('takes the objects and templates of %s, as a workspace of its own', async (_case, files) => {
  const { snapshot, isWhole } = await readImport(chosen(files))
  expect(snapshot.files.map(({ name }) => name)).toEqual([
    'apis/composition.yaml',
    'examples/xr.yml',
    'templates/bucket.tmpl',
  ])
  expect([snapshot.name, isWhole]).toEqual(['shop', true])
})

it('takes files that were named, whatever they hold, to join a workspace', async () => {
  const { snapshot, isWhole } = await readImport(chosen({ 'a.txt': 'a: b', 'templates/b.tmpl': '{{ . }}' }))
  expect(snapshot.files.map(({ name }) => name)).toEqual(['a.txt', 'templates/b.tmpl'])
  expect(isWhole).toBe(false)
})

it('keeps two files of one name', async () => {
  const { snapshot } = await readImport([...chosen({ 'xr.yaml': 'a: 1' }), ...chosen({ 'xr.yaml': 'a: 2' })])
  expect(snapshot.files.map(({ text }) => text)).toEqual(['a: 1', 'a: 2'])
})

it('opens an issue that was saved as a file', async () => {
  expect(await readImport(chosen({ 'issue.md': fixture('issue-v1.md') }))).toEqual({
    snapshot: FIXED.snapshot,
    isWhole: true,
  })
})

/** A zip whose directory and header say that its one file is tiny. */
function understated(text) {
  const zip = Buffer.from(zipOf({ 'a.yaml': text }))
  for (const at of [22, zip.lastIndexOf('PK\x01\x02') + 24]) zip.writeUInt32LE(10, at)
  return zip
}

const many = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`f/${index}.yaml`, XR]))

it.each([
  ['too much text', () => ({ 'a.yaml': ' '.repeat(4_000_001) }), /more than 4 MB/],
  ['too many files', () => many(501), /more than 500 files/],
  ['a zip of too many files', () => ({ 'a.zip': zipOf(many(2001)) }), /a.zip holds more than 2000 files/],
  ['a zip that understates its size', () => ({ 'a.zip': understated(' '.repeat(17e6)) }), /more than 16 MB/],
  ['a zip that is cut short', () => ({ 'a.zip': zipOf(PROJECT).slice(0, 600) }), /a.zip cannot be read/],
  ['a file that is not a zip', () => ({ 'a.zip': XR }), /a.zip cannot be read/],
  ['a file that is not UTF-8', () => ({ 'a.yaml': Buffer.from(XR, 'utf16le') }), /a.yaml is not text in UTF-8/],
  ['a folder of other things', () => ({ 'f/a.go': '' }), /Nothing here/],
])('refuses %s', async (_case, files, message) => {
  await expect(readImport(chosen(files()))).rejects.toThrow(message)
})
