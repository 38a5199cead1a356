import { isList, isNumeric } from '../go/value.ts'
import type { Field } from '../kube/yaml/field.ts'
import type { File } from '../workspace/workspace.ts'

/** A folder of the course or the gallery. */
export interface Folder {
  readonly id: string
  /** The workspace: all but the folder's own lesson.yaml or example.yaml. */
  readonly files: readonly File[]
}

/** What lessons and examples have in common. */
export interface Entry extends Folder {
  readonly title: string
  /** One line for the list. */
  readonly summary: string
  /** The heading that it is listed under. */
  readonly section: string
  readonly order: number
}

export const ENTRY_FIELDS = ['title', 'summary', 'section', 'order'] as const

export function readEntry(root: Field, folder: Folder): Entry {
  const [title = '', summary = '', section = ''] = ['title', 'summary', 'section'].map((key) => root.at(key).text())
  const order = root.at('order')
  if (!isNumeric(order.value)) order.expected('a number')
  return { ...folder, title, summary, section, order: Number(order.value) }
}

/** The field, after an error if it is absent or an empty list. */
export function filled(field: Field): Field {
  if (field.value === undefined || (isList(field.value) && field.value.length === 0)) {
    field.expected('a list of at least one item')
  }
  return field
}
