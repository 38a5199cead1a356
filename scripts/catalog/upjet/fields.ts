import { groupName, type Group } from '../../../src/catalog/families.ts'
import { nestedFields, type Field, type Fields, type FieldType, type Reference } from '../../../src/catalog/field.ts'
import { capitalised, crdNameOf, refNameOf, tfNameOf } from '../../../src/catalog/names.ts'
import { extractorOf } from './extractors.ts'
import { markerValue, type GoMember, type GoStruct } from './structs.ts'

/** One kind in one version's Go package. */
export interface FieldContext {
  readonly structs: ReadonlyMap<string, GoStruct>
  readonly group: Group
  readonly version: string
  /** The Terraform paths of the kind's secrets. */
  readonly sensitive: readonly string[]
  /** The dotted Go paths that late-init filters name. */
  readonly filtered: readonly string[]
}

const PRIMITIVES: Readonly<Record<string, FieldType>> = {
  string: { kind: 'string' },
  float64: { kind: 'number' },
  int64: { kind: 'integer' },
  bool: { kind: 'boolean' },
}
const REF_OR_SELECTOR = /\.(Namespaced)?(Reference|Selector)$/
const REFERENCE = 'crossplane:generate:reference:'

export function readFields(structName: string, context: FieldContext, goPath = ''): Fields {
  const struct = context.structs.get(structName)
  if (struct === undefined)
    throw new Error(`No struct ${structName} in ${groupName(context.group)}/${context.version}.`)
  const references = new Map(struct.members.map((member) => [member, referenceOf(member, struct, context)]))
  const companions = [...references.values()].flatMap((each) => (each ? [each.refName, each.selectorName] : []))
  const members = struct.members.filter((member) => !companions.includes(member.json[0]!))
  const fields = members.map((member): Field => {
    const name = member.json[0]!
    const path = goPath + member.name
    const type = typeOf(member.type, context, `${path}.`)
    const reference = references.get(member)
    const omitEmpty = member.json.includes('omitempty')
    const marked = (marker: string): boolean => member.markers.includes(`kubebuilder:validation:${marker}`)
    const named = context.filtered.some((filter) => `${filter}.`.startsWith(`${path}.`))
    const fallback = markerValue(member.markers, 'kubebuilder:default:=')
    const ownTfName = member.tf[0] === '-' ? undefined : member.tf[0]
    return {
      name,
      tfName: type.kind === 'secret' ? secretArgument(name, context) : ownTfName,
      goName: named || reference !== undefined || hasReference(type) ? member.name : capitalised(name),
      type,
      embedded: type.kind === 'object',
      nullWhenUnset: ownTfName !== undefined && !member.tf.includes('omitempty'),
      omitEmpty,
      required: marked('Required') || (!omitEmpty && !marked('Optional')),
      ...(fallback !== undefined && { default: fallback }),
      ...(reference !== undefined && { reference }),
    }
  })
  return new Map(fields.map((field) => [field.name, field]))
}

function typeOf(goType: string, context: FieldContext, goPath: string): FieldType {
  const type = goType.replace(/^\*/, '')
  if (type.endsWith('SecretKeySelector')) return { kind: 'secret', form: type.startsWith('[]') ? 'keys' : 'key' }
  if (type.endsWith('SecretReference')) return { kind: 'secret', form: 'whole' }
  const [, collection, item = ''] = /^(\[\]|map\[string\])(.*)/.exec(type) ?? []
  if (collection !== undefined) return { kind: collection === '[]' ? 'list' : 'map', of: typeOf(item, context, goPath) }
  // An older version may keep a ref or selector that no longer resolves.
  if (type.endsWith('.JSON') || REF_OR_SELECTOR.test(type)) return { kind: 'any' }
  return PRIMITIVES[type] ?? { kind: 'object', fields: readFields(type, context, goPath) }
}

function hasReference(type: FieldType): boolean {
  const fields = [...(nestedFields(type)?.values() ?? [])]
  return fields.some((field) => field.reference !== undefined || hasReference(field.type))
}

/** A secret field's `tf` tag is `-`, so its argument's spelling comes from the kind's sensitive paths. */
function secretArgument(fieldName: string, { sensitive }: FieldContext): string {
  const stem = fieldName.replace(/SecretRef$/, '')
  const spellings = sensitive.map((path) => path.replaceAll('[*]', '').split('.').at(-1)!)
  return spellings.find((name) => crdNameOf(name).toLowerCase() === stem.toLowerCase()) ?? tfNameOf(stem)
}

function referenceOf(member: GoMember, struct: GoStruct, { group, version }: FieldContext): Reference | undefined {
  const option = (name: string): string | undefined => markerValue(member.markers, `${REFERENCE}${name}=`)
  const target = option('type')
  if (target === undefined) return undefined
  const [, service = group.service, targetVersion = version, kind = ''] = /(?:(\w+)\/(\w+)\.)?(\w+)$/.exec(target)!
  const sibling = (goName: string): string => {
    const found = struct.members.find((each) => each.name === goName)
    if (found === undefined) throw new Error(`The reference of ${member.name} lacks its field ${goName}.`)
    return found.json[0]!
  }
  return {
    refName: sibling(option('refFieldName') ?? refNameOf(member.name, member.type.startsWith('[]'))),
    selectorName: sibling(option('selectorFieldName') ?? `${member.name}Selector`),
    apiVersion: `${groupName({ ...group, service })}/${targetVersion}`,
    kind,
    extractor: extractorOf(option('extractor')),
  }
}
