import { listAt, mapAt, stringAt } from '../go/path.ts'
import { isTemplateFile } from '../workspace/file.ts'
import { belongs, CANDIDATE, isPassedOver } from './belongs.ts'
import { MANIFEST } from './export.ts'
import { readIssue } from './issue.ts'
import { MAX_FILES, parsedJson, readShared, ShareError, type Snapshot } from './snapshot.ts'
import { unzip } from './unzip.ts'

const MAX_TEXT_BYTES = 4_000_000

/** A file that the user chose. One that came in a folder has a `/` in its path. */
export interface Chosen {
  readonly path: string
  readonly content: Blob
}

export interface Imported {
  readonly snapshot: Snapshot
  /** Whether it is a workspace of its own, as opposed to files that could join one. */
  readonly isWhole: boolean
}

/** By its path alone, whether a file within a folder or a zip may belong to a workspace. */
function mayBelong(path: string): boolean {
  const parts = path.split('/').filter((part) => part !== '.')
  if (parts.some(isPassedOver) || path.endsWith('/')) return false
  return CANDIDATE.test(path) || isTemplateFile({ name: path, text: '' })
}

/** The workspace that an export's manifest describes, where there is one among the files. */
async function exported(chosen: readonly Chosen[]): Promise<Snapshot | undefined> {
  const entries = new Map(chosen.map(({ path, content }) => [path, content]))
  const [path, ...others] = [...entries.keys()].filter((name) => name.split('/').at(-1) === MANIFEST)
  if (path === undefined || others.length > 0) return undefined
  const manifest = mapAt(parsedJson(await entries.get(path)!.text()))
  const files = listAt(manifest, 'files').flatMap((file) => {
    const content = entries.get(path.slice(0, -MANIFEST.length) + stringAt(file, 'path'))
    return content === undefined ? [] : { file: mapAt(file), content }
  })
  if (files.length === 0) return undefined
  checkLimits(files.map(({ content }) => content))
  const read = files.map(async ({ file, content }) => ({ ...file, text: await content.text() }))
  return readShared({ ...manifest, files: await Promise.all(read) })
}

function checkLimits(contents: readonly Blob[]): void {
  if (contents.length > MAX_FILES)
    throw new ShareError(`There are more than ${MAX_FILES} files, the limit. Choose fewer.`)
  if (contents.reduce((sum, { size }) => sum + size, 0) > MAX_TEXT_BYTES) {
    throw new ShareError(`These files hold more than ${MAX_TEXT_BYTES / 1e6} MB of text, the limit. Choose fewer.`)
  }
}

/** The chosen files, with each zip opened as a folder of its name. */
async function entriesOf(chosen: readonly Chosen[]): Promise<Chosen[]> {
  const entries: Chosen[] = []
  const isWanted = (path: string): boolean => mayBelong(path) || /(?:^|\/)workspace\/.*[^/]$/.test(path)
  for (const { path, content } of chosen) {
    if (!/^[^/]*\.zip$/i.test(path)) {
      if (!path.includes('/') || isWanted(path)) entries.push({ path, content })
      continue
    }
    for (const [name, blob] of await unzip(path, content, isWanted)) {
      entries.push({ path: `${path.slice(0, -4)}/${name.replace(/^\.\//, '')}`, content: blob })
    }
  }
  return entries
}

/** How many leading folders all the paths share. `templates` does not count: it says what its files are. */
function sharedDepth(paths: readonly string[]): number {
  const folders = paths.map((path) => path.split('/').slice(0, -1))
  const differs = (folder: string, depth: number): boolean =>
    folder === 'templates' || folders.some((other) => other[depth] !== folder)
  const depth = folders[0]!.findIndex(differs)
  return depth < 0 ? folders[0]!.length : depth
}

/**
 * Reads files, folders and zips. Of a folder or a zip it takes the Kubernetes objects and the templates. An export or an
 * issue's Markdown gives the workspace that it was made from. Throws a `ShareError`.
 */
export async function readImport(chosen: readonly Chosen[]): Promise<Imported> {
  const entries = await entriesOf(chosen)
  const whole = await exported(entries)
  if (whole !== undefined) return { snapshot: whole, isWhole: true }
  const wanted = entries.filter(({ path }) => !path.includes('/') || mayBelong(path))
  checkLimits(wanted.map(({ content }) => content))
  const read = await Promise.all(wanted.map(async ({ path, content }) => ({ name: path, text: await content.text() })))
  const issue = read.length === 1 ? readIssue(read[0]!.text) : undefined
  if (issue !== undefined) return { snapshot: issue, isWhole: true }
  const files = read.filter((file) => !file.name.includes('/') || belongs(file.name, file.text))
  if (files.length === 0) throw new ShareError('Nothing here is a Kubernetes object or a template.')
  const binary = files.find(({ text }) => text.includes('\0'))
  if (binary !== undefined)
    throw new ShareError(`${binary.name} is not text in UTF-8. Save it as UTF-8, or leave it out.`)
  const depth = sharedDepth(files.map(({ name }) => name))
  const isWhole = depth > 0 && files.some(({ text }) => /\bcompositeTypeRef\b/.test(text))
  const cut = isWhole ? depth : Math.max(depth - 1, 0)
  const named = files.map(({ name, text }) => ({ name: name.split('/').slice(cut).join('/'), text }))
  const name = files[0]!.name.split('/')[Math.max(depth - 1, 0)]!
  return { snapshot: { name, files: named, view: {} }, isWhole }
}
