import { listAt, stringAt } from '../go/path.ts'
import { isMap } from '../go/value.ts'
import { typeOf } from '../kube/object.ts'
import { loadYaml } from '../kube/yaml/load.ts'
import type { YamlStream } from '../kube/yaml/reader.ts'
import type { Diagnostic } from '../trace/diagnostic.ts'
import { hasTemplatedName, isTemplateFile, objectsIn, withDistinctNames, type Reading } from './file.ts'
import { refuseCount, refuseShape, refuseSize } from './refusals.ts'
import { assignRoles } from './roles.ts'
import type { File, Workspace } from './workspace.ts'

/**
 * Spares `loadWorkspace` the files that have not changed since its last call. Results share values with it, so whoever
 * holds one must not change them.
 */
export type ParseCache = Map<string, { readonly file: File; readonly reading: Reading }>

const NOTHING: Reading = { documents: [], diagnostics: [] }

/**
 * Turns clean text into documents with roles. It never throws: what is wrong is in `diagnostics`. The caller brings
 * `readYaml`, which keeps the general YAML parser out of the page's first download.
 */
export function readWorkspace(given: readonly File[], readYaml: (name: string, text: string) => Reading): Workspace {
  const files = withDistinctNames(given)
  const read = (file: File): Reading => (isTemplateFile(file) ? NOTHING : readYaml(file.name, file.text))
  const tooLarge = refuseSize(files)
  return tooLarge === undefined ? assemble(files, files.map(read)) : refused(files, tooLarge)
}

/** `readWorkspace` for text as people paste it. The code for a messy or broken file is loaded only when there is one. */
export async function loadWorkspace(given: readonly File[], cache?: ParseCache): Promise<Workspace> {
  const misshapen = refuseShape(given)
  if (misshapen !== undefined) return refused([], misshapen)
  const files = withDistinctNames(given)
  const tooLarge = refuseSize(files)
  if (tooLarge !== undefined) return refused(files, tooLarge)
  const readings = await Promise.all(
    files.map(async (file) => {
      const known = cache?.get(file.name)
      return known?.file.text === file.text && known.file.role === file.role ? known.reading : loadFile(file)
    }),
  )
  cache?.clear()
  files.forEach((file, index) => cache?.set(file.name, { file, reading: readings[index]! }))
  return assemble(files, readings)
}

async function loadFile(given: File): Promise<Reading> {
  if (isTemplateFile(given)) return NOTHING
  // A carriage return alone ends a line for Go's reader, and not for ours.
  const file = { ...given, text: given.text.replace(/\r(?!\n)/g, '\n') }
  const stream = await loadYaml(file.name, file.text)
  return looksClean(file, stream) ? stream : (await import('./messy/index.ts')).readMessy(file, stream)
}

function looksClean({ text, role }: File, { documents, diagnostics }: YamlStream): boolean {
  if (diagnostics.length > 0 || /[\u00a0\u200b\u2060\u2018\u201c]|\n\ufeff/.test(text)) return false
  return documents.flatMap(objectsIn).every(({ value }) => {
    if (!isMap(value) || hasTemplatedName(value)) return false
    const { apiVersion, kind } = typeOf(value)
    return role === 'context' || (apiVersion !== '' && kind !== '' && value.metadata !== null && value.spec !== null)
  })
}

function refused(files: readonly File[], diagnostic: Diagnostic): Workspace {
  return { files, documents: [], diagnostics: [diagnostic] }
}

function assemble(files: readonly File[], all: readonly Reading[]): Workspace {
  const folders = templateFolders(all)
  const readings = files.map(({ name, role }, index) => {
    const inFolder = name
      .split('/')
      .slice(0, -1)
      .some((folder) => folders.has(folder))
    const isTemplate = inFolder && role === undefined && templateFolders([all[index]!]).size === 0
    return { role, ...(isTemplate ? NOTHING : all[index]!) }
  })
  const unsorted = readings.flatMap(({ documents, role }) =>
    documents.flatMap(objectsIn).flatMap(({ value, source }) => (isMap(value) ? [{ value, source, role }] : [])),
  )
  const tooMany = refuseCount(unsorted)
  if (tooMany !== undefined) return refused(files, tooMany)
  return { files, documents: assignRoles(unsorted), diagnostics: readings.flatMap(({ diagnostics }) => diagnostics) }
}

/** The last part of each `dirPath` from which a pipeline step reads its templates. */
function templateFolders(readings: readonly Reading[]): Set<string> {
  const steps = readings.flatMap(({ documents }) => documents).flatMap(({ value }) => listAt(value, 'spec', 'pipeline'))
  return new Set(
    steps.flatMap((step) => stringAt(step, 'input', 'fileSystem', 'dirPath')?.split('/').findLast(Boolean) ?? []),
  )
}
