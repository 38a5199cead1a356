import { isMap } from '../../go/value.ts'
import { removeEntry } from '../../kube/yaml/edit.ts'
import { readYaml } from '../../kube/yaml/read.ts'
import type { YamlDocument } from '../../kube/yaml/reader.ts'
import type { YamlSource } from '../../kube/yaml/source-node.ts'
import { isScalar } from '../../kube/yaml/tree.ts'
import { nearestName } from '../../trace/wording.ts'
import { isTemplateFile } from '../../workspace/file.ts'
import { assignRoles } from '../../workspace/roles.ts'
import type { File } from '../../workspace/workspace.ts'
import { NEEDED_KEYS, type Cut, type Region } from './cut.ts'

function keyOf({ keyRange, written }: YamlSource): string {
  return keyRange === undefined ? '' : written.text.slice(keyRange.start, keyRange.end).replace(/["']/g, '')
}

/** Undefined for a file that is not YAML. */
export function documentsIn(file: File): readonly YamlDocument[] | undefined {
  if (isTemplateFile(file)) return undefined
  const { documents, diagnostics } = readYaml(file.name, file.text)
  return diagnostics.some(({ severity }) => severity === 'error') ? undefined : documents
}

/**
 * Where the XR's fields start that a misspelt path was meant to read. A symptom of the slip shows without them too,
 * but mending the slip would then no longer cure it.
 */
function intendedFields(files: readonly File[], documents: readonly YamlDocument[]): Set<string> {
  const read = new Set(files.flatMap(({ text }) => text.match(/(?<=\.)\w+/g) ?? []))
  const keys = new Set(files.flatMap(({ text }) => text.match(/\b\w+(?="?:)/g) ?? []))
  const unknown = [...read].filter((word) => !keys.has(word))
  const intended = new Set<string>()
  function visit(entry: YamlSource, inIntended: boolean): boolean {
    const key = keyOf(entry)
    const isIntended = inIntended ? read.has(key) : !read.has(key) && nearestName(key, unknown) !== undefined
    const holds = entry.entries().filter((child) => visit(child, isIntended)).length > 0
    if (isIntended || holds) intended.add(placeOf(entry))
    return isIntended || holds
  }
  const composites = assignRoles(
    documents.flatMap(({ value, source }) => (isMap(value) ? { value, source, role: undefined } : [])),
  ).filter(({ role }) => role === 'xr')
  for (const { source } of composites) visit(source.at('spec') as YamlSource, false)
  return intended
}

function placeOf({ keyRange, range }: YamlSource): string {
  return `${range.file} ${(keyRange ?? range).start}`
}

/** A cut for each field and list item at a depth. Undefined when nothing lies that deep. */
export function entryCuts(files: readonly File[], depth: number): Cut[] | undefined {
  const documents = files.flatMap((file) => documentsIn(file) ?? [])
  let entries = documents.map(({ source }) => source as YamlSource)
  for (let level = 0; level <= depth; level++) entries = entries.flatMap((entry) => entry.entries())
  if (entries.length === 0) return undefined
  const intended = intendedFields(files, documents)
  const isKept = (entry: YamlSource): boolean =>
    NEEDED_KEYS.has(keyOf(entry)) || (depth === 0 && keyOf(entry) === 'metadata') || intended.has(placeOf(entry))
  return entries.filter((entry) => !isKept(entry)).map(removeEntry)
}

export function wholeFile({ name, text }: File): Region {
  return { file: name, text, start: 0, end: text.length }
}

/** The bodies of block scalars, and the files that are not YAML. */
export function regionsOf(files: readonly File[]): Region[] {
  function within(source: YamlSource): Region[] {
    const { node, text } = source.written
    if (!isScalar(node) || !node.type.startsWith('BLOCK')) return source.entries().flatMap(within)
    const start = text.indexOf('\n', node.range[0]) + 1
    return start > 0 ? [{ file: source.range.file, text, start, end: node.range[1] }] : []
  }
  return files.flatMap(
    (file) => documentsIn(file)?.flatMap(({ source }) => within(source as YamlSource)) ?? wholeFile(file),
  )
}
