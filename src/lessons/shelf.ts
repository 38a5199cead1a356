import { Field } from '../kube/yaml/field.ts'
import { readYaml } from '../kube/yaml/read.ts'
import { LineIndex } from '../trace/lines.ts'
import { asEdited } from '../workspace/edited.ts'
import { nonBreakingSpaces } from '../workspace/messy/surroundings.ts'
import type { Entry, Folder } from './entry.ts'

export interface Shelf<Item extends Entry> {
  /** By their `order`. */
  readonly items: readonly Item[]
  /** What is wrong with each folder that was left out, by its name. Each error starts with its file and line. */
  readonly malformed: ReadonlyMap<string, readonly string[]>
}

type Reader<Item> = (root: Field, folder: Folder) => Item

/** An id stands in a link as it is. */
const ID = /^[a-z0-9]+(-[a-z0-9]+)*$/

function readFolder<Item>(noun: string, { id, files }: Folder, read: Reader<Item>): Item | string[] {
  const name = `${noun}.yaml`
  const text = files.find((file) => file.name === name)?.text
  if (!ID.test(id)) return [`${id}: Name the folder with lower-case letters, digits and dashes.`]
  if (text === undefined) return [`${id}: The folder has no ${name}.`]
  if (files.length === 1) return [`${id}: The folder has no file for the editor beside ${name}.`]
  if (text.startsWith('```')) return [`${id}/${name}:1: Remove the Markdown fence around the YAML.`]
  const { documents, diagnostics } = readYaml(name, text, nonBreakingSpaces(text))
  const errors = diagnostics.filter(({ severity }) => severity === 'error')
  if (errors.length === 0) {
    const [document, second] = documents
    if (document === undefined || second !== undefined) return [`${id}/${name}: Write exactly one YAML document.`]
    const reading = { subject: `the ${noun}`, code: 'invalid-input' as const, errors }
    const workspace = { id, files: files.filter((file) => file.name !== name) }
    const item = read(new Field(document.value, document.source, 'the document', reading), workspace)
    if (errors.length === 0) return item
  }
  const lines = new LineIndex(text)
  return errors.map(({ source, message }) => `${id}/${name}:${lines.lineAt(source?.start ?? 0)}: ${message}`)
}

/** Reads folders that each hold a `<noun>.yaml` and a workspace. `texts` has their files, by paths that end in `id/name`. */
export function readShelf<Item extends Entry>(
  noun: string,
  texts: Readonly<Record<string, string>>,
  read: Reader<Item>,
): Shelf<Item> {
  const all = Object.entries(texts).map(([path, text]) => {
    const [id = '', name = ''] = path.split('/').slice(-2)
    return { id, file: { name, text: asEdited(text) } }
  })
  const items: Item[] = []
  const malformed = new Map<string, string[]>()
  for (const id of new Set(all.map((each) => each.id))) {
    const result = readFolder(noun, { id, files: all.flatMap((each) => (each.id === id ? each.file : [])) }, read)
    if (Array.isArray(result)) malformed.set(id, result)
    else items.push(result)
  }
  return { items: items.sort((a, b) => a.order - b.order), malformed }
}
