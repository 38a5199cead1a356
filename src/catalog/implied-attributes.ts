import type { Attribute, Attributes, AttributeType } from './attribute.ts'
import { nestedFields, type Field, type Fields, type FieldType } from './field.ts'

const PRIMITIVES = { string: 'string', number: 'number', integer: 'number', boolean: 'bool', any: 'dynamic' } as const
const NONE: Fields = new Map()

/** The Terraform attributes that a CRD's fields stand for. What a CRD cannot tell is left unknown. */
export function impliedAttributes(spec: Fields, status: Fields): Attributes {
  const byTfName = (fields: Fields): Map<string, Field> =>
    new Map([...fields.values()].flatMap((field) => (field.tfName === undefined ? [] : [[field.tfName, field]])))
  const [specified, observed] = [byTfName(spec), byTfName(status)]
  const names = [...new Set([...specified.keys(), ...observed.keys()])].sort()
  return new Map(names.map((name) => [name, attributeOf(name, specified.get(name), observed.get(name))]))
}

function attributeOf(name: string, specified: Field | undefined, observed: Field | undefined): Attribute {
  const field = (specified ?? observed)!
  const inside = (each: Field | undefined): Fields => (each && nestedFields(each.type)) ?? NONE
  const type = typeOf(field.type, impliedAttributes(inside(specified), inside(observed)))
  const statusOnly = specified === undefined
  return {
    name,
    type: field.embedded ? { kind: 'list', of: type } : type,
    block: !statusOnly && nestedFields(field.type) !== undefined,
    required: statusOnly ? false : undefined,
    optional: statusOnly ? false : undefined,
    computed: statusOnly ? true : undefined,
    sensitive: field.type.kind === 'secret',
    deprecated: false,
    forceNew: undefined,
    default: undefined,
    conflictsWith: undefined,
    ...(field.embedded && { maxItems: 1 }),
  }
}

function typeOf(type: FieldType, attributes: Attributes): AttributeType {
  if ('of' in type) return { kind: type.kind, of: typeOf(type.of, attributes) }
  if (type.kind === 'object') return { kind: 'object', attributes }
  if (type.kind !== 'secret') return { kind: PRIMITIVES[type.kind] }
  if (type.form === 'key') return { kind: 'string' }
  return { kind: type.form === 'keys' ? 'list' : 'map', of: { kind: 'string' } }
}
