import { nestedFields, type Field, type Fields } from '../catalog/field.ts'
import type { Path } from '../go/path.ts'

/**
 * The path in `forProvider` (or another section) of a Terraform attribute, or undefined when no field holds it. A
 * secret's path ends at its ref.
 */
export function toFieldPath(fields: Fields, [tfName, ...rest]: Path): Path | undefined {
  if (tfName === undefined) return []
  const field = [...fields.values()].find((candidate) => candidate.tfName === tfName)
  if (field === undefined) return undefined
  if (field.type.kind === 'secret') return [field.name]
  const members = nestedFields(field.type)
  if (members === undefined) return [field.name, ...rest]
  const step = field.embedded || field.type.kind !== 'object' ? 1 : 0
  const inner = toFieldPath(members, rest.slice(step))
  return inner && [field.name, ...(field.embedded ? [] : rest.slice(0, step)), ...inner]
}

/** The Terraform attribute that a field of `forProvider` supplies. A ref or a selector supplies the field that it fills. */
export function toAttributePath(fields: Fields, [name, ...rest]: Path): Path | undefined {
  if (name === undefined) return []
  const field = fields.get(String(name)) ?? referringField(fields, String(name))
  if (field?.tfName === undefined) return undefined
  if (field.name !== name || field.type.kind === 'secret') return [field.tfName]
  const members = nestedFields(field.type)
  if (members === undefined || rest.length === 0) return [field.tfName, ...rest]
  const step = field.type.kind === 'object' ? 0 : 1
  const inner = toAttributePath(members, rest.slice(step))
  return inner && [field.tfName, ...(field.embedded ? [0] : rest.slice(0, step)), ...inner]
}

/** The field that a ref or selector of this name fills. */
function referringField(fields: Fields, name: string): Field | undefined {
  return [...fields.values()].find(({ reference }) => reference?.refName === name || reference?.selectorName === name)
}
