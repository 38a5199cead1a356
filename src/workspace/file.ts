import { stringAt } from '../go/path.ts'
import { isList, isMap, type Value } from '../go/value.ts'
import { typeOf } from '../kube/object.ts'
import type { YamlDocument, YamlStream } from '../kube/yaml/reader.ts'
import type { File } from './workspace.ts'

/** What one file holds. */
export type Reading = Pick<YamlStream, 'documents' | 'diagnostics'>

/** A Go template for `source: FileSystem`, which is not YAML. A chart's Composition is read, to say what it is. */
export function isTemplateFile({ name, text, role }: File): boolean {
  if (role !== undefined) return false
  if (/\.(?:tmpl|tpl|gotmpl)$/i.test(name)) return true
  return /(?:^|[/\\])templates[/\\]/.test(name) && !/^kind: *["']?Composit(?:ion|eResourceDefinition)\b/m.test(text)
}

/** A chart's template is YAML by chance when its actions are all in quotes or inside longer values. */
export function hasTemplatedName(value: Value): boolean {
  return ['name', 'namespace'].some((field) => stringAt(value, 'metadata', field)?.includes('{{'))
}

/** A document, or the items of a Kubernetes List or of a bare list of objects. */
export function objectsIn(document: YamlDocument): YamlDocument[] {
  const { value, source } = document
  if (isList(value) && value.every((item) => isMap(item) && typeOf(item).kind !== '' && 'apiVersion' in item)) {
    return value.map((item, index) => ({ value: item, source: source.at(index) }))
  }
  if (!isMap(value) || !typeOf(value).kind.endsWith('List') || !isList(value.items)) return [document]
  return value.items.flatMap((item, index) => objectsIn({ value: item, source: source.at('items', index) }))
}

/** The files, with a number added to each name that an earlier file has. */
export function withDistinctNames(files: readonly File[]): File[] {
  const taken = new Set(files.map(({ name }) => name))
  const counts = new Map<string, number>()
  return files.map((file) => {
    let count = counts.get(file.name) ?? 0
    let name = file.name
    if (count++ > 0) {
      const numbered = (): string => file.name.replace(/(?:\.\w+)?$/, (extension) => ` (${count})${extension}`)
      while (taken.has((name = numbered()))) count++
      taken.add(name)
    }
    counts.set(file.name, count)
    return name === file.name ? file : { ...file, name }
  })
}
