import { nestedAttributes, type Attribute, type Attributes, type AttributeType } from '../catalog/attribute.ts'
import type { Path } from '../go/path.ts'
import { isList, isMap, own, type Value, type ValueMap } from '../go/value.ts'
import { converted } from './plan/flat.ts'
import { missingArgument, type Problem } from './problem.ts'
import { templateProblems } from './templates.ts'

/** What Terraform itself finds while it decodes a block against the schema, before the provider sees it. */
export function decodingProblems(attributes: Attributes, body: ValueMap, at: Path = []): Problem[] {
  const extraneous = Object.keys(body)
    .filter((name) => !attributes.has(name))
    .map((name) => ({
      summary: 'Extraneous JSON object property',
      detail: `No argument or block type is named "${name}".`,
      path: [...at, name],
    }))
  const rest = [...attributes.values()].flatMap((attribute): Problem[] => {
    const { name, type, block, required } = attribute
    const [value, path] = [own(body, name), [...at, name]]
    if (block) return blockProblems(attribute, value ?? [], path)
    if (value === undefined) return required ? [missingArgument(name, path)] : []
    const templates = templateProblems(value, path)
    if (templates.length > 0) return templates
    const mismatch = typeMismatch(type, value)
    if (mismatch === undefined) return []
    const detail = `Inappropriate value for attribute "${name}": ${mismatch}.`
    return [{ summary: 'Incorrect attribute value type', detail, path }]
  })
  return [...extraneous, ...rest]
}

function blockProblems({ name, type, minItems, maxItems, required }: Attribute, value: Value, path: Path): Problem[] {
  const items = (isList(value) ? value : [value]).filter((item) => item !== null)
  const least = minItems ?? (required ? 1 : 0)
  if (!items.every(isMap)) {
    const detail = 'Either a JSON object or a JSON array is required, representing the contents of one or more blocks.'
    return [{ summary: 'Incorrect JSON value type', detail, path }]
  }
  if (items.length < least) {
    return [
      { summary: `Insufficient ${name} blocks`, detail: `At least ${least} "${name}" blocks are required.`, path },
    ]
  }
  if (maxItems !== undefined && items.length > maxItems) {
    return [
      { summary: `Too many ${name} blocks`, detail: `No more than ${maxItems} "${name}" blocks are allowed`, path },
    ]
  }
  return items.flatMap((item, index) => decodingProblems(nestedAttributes(type)!, item, [...path, index]))
}

function typeName(type: AttributeType): string {
  return 'of' in type ? `${type.kind} of ${typeName(type.of)}` : type.kind
}

function typeMismatch(type: AttributeType, value: Value): string | undefined {
  if (value === null) return undefined
  if (type.kind === 'object') return isMap(value) ? objectMismatch(type.attributes, value) : 'object required'
  if (!('of' in type)) {
    if (converted(type, value) !== undefined) return undefined
    return typeof value === 'string' ? `a ${type.kind} is required` : `${type.kind} required`
  }
  if (!(type.kind === 'map' ? isMap(value) : isList(value))) return `${typeName(type)} required`
  for (const [key, item] of Object.entries(value as ValueMap)) {
    const mismatch = typeMismatch(type.of, item)
    if (mismatch !== undefined) return `element ${type.kind === 'map' ? `"${key}"` : key}: ${mismatch}`
  }
  return undefined
}

/** An object that is no block must name every member, if only as null. */
function objectMismatch(members: Attributes, object: ValueMap): string | undefined {
  const absent = [...members.keys()].filter((name) => own(object, name) === undefined).map((name) => `"${name}"`)
  if (absent.length === 1) return `attribute ${absent[0]} is required`
  if (absent.length === 2) return `attributes ${absent.join(' and ')} are required`
  if (absent.length > 2) return `attributes ${absent.slice(0, -1).join(', ')}, and ${absent.at(-1)} are required`
  for (const { name, type } of members.values()) {
    const mismatch = typeMismatch(type, object[name]!)
    if (mismatch !== undefined) return `attribute "${name}": ${mismatch}`
  }
  return undefined
}
