import { isList, isMap } from '../go/value.ts'
import { typeOf } from '../kube/object.ts'
import { readYaml, type YamlDocument } from '../kube/yaml/read.ts'
import type { Diagnostic } from '../trace/diagnostic.ts'
import { assignRoles, type Unsorted } from './roles.ts'
import type { File, Workspace } from './workspace.ts'

/** Turns pasted text into documents with roles. It never throws: what is wrong is in `diagnostics`. */
export function readWorkspace(files: readonly File[]): Workspace {
  const diagnostics: Diagnostic[] = []
  const unsorted: Unsorted[] = []
  for (const { name, text, role } of files) {
    const stream = readYaml(name, text)
    diagnostics.push(...stream.diagnostics)
    for (const { value, source } of stream.documents.flatMap(listItems)) {
      if (isMap(value)) unsorted.push({ value, source, role })
    }
  }
  return { files, documents: assignRoles(unsorted), diagnostics }
}

function listItems(document: YamlDocument): YamlDocument[] {
  const { value, source } = document
  if (!isMap(value) || !typeOf(value).kind.endsWith('List') || !isList(value.items)) return [document]
  return value.items.map((item, index) => ({ value: item, source: source.at('items', index) }))
}
