import {
  nestedAttributes,
  type Attribute,
  type Attributes,
  type AttributeType,
} from '../../../src/catalog/attribute.ts'
import { inNameOrder } from './schema.ts'

/** What a probe tells of an attribute. What it leaves out stays as the schema has it. */
export type Detail = Partial<Omit<Attribute, 'name' | 'type'>>

/** By dotted path with no indexes. */
export type ResourceDetails = Record<string, Detail>

/** By Terraform type. */
export type Details = Record<string, ResourceDetails>

/** Adds the attributes that a CRD has and the schema lacks, as when the schema is of an older provider. */
export function withImplied(attributes: Attributes, implied: Attributes): Attributes {
  const merged = [...attributes.values()].map((attribute) => {
    const inner = implied.has(attribute.name) && nestedAttributes(implied.get(attribute.name)!.type)
    return inner ? { ...attribute, type: mapNested(attribute.type, (own) => withImplied(own, inner)) } : attribute
  })
  return inNameOrder([...merged, ...[...implied.values()].filter(({ name }) => !attributes.has(name))])
}

/** `sdk` says that the plugin SDK backs the resource, whose own checks rule out some combinations of facts. */
export function withDetails(attributes: Attributes, details: ResourceDetails, sdk: boolean): Attributes {
  function visit(level: Attributes, prefix: string, configurable: boolean): Attributes {
    const detailed = [...level.values()].map((attribute): Attribute => {
      const stated = { ...attribute, ...details[prefix + attribute.name] }
      const argument = configurable && isArgument(stated)
      const type = mapNested(stated.type, (inner) => visit(inner, `${prefix}${attribute.name}.`, argument))
      return {
        ...stated,
        type,
        ...(argument ? sdk && ruledOutBySdk(stated) : OUTPUT),
      }
    })
    return inNameOrder(detailed)
  }
  return visit(attributes, '', true)
}

/** An attribute that a configuration may set. */
export function isArgument({ required, optional }: Attribute): boolean {
  return required !== false || optional !== false
}

const OUTPUT: Detail = {
  required: false,
  optional: false,
  computed: true,
  forceNew: false,
  default: null,
  conflictsWith: [],
}

/** From the SDK's `InternalValidate`. */
function ruledOutBySdk({ required, computed, type, default: stated }: Attribute): Detail {
  const takesDefault = !required && !computed && type.kind !== 'list' && type.kind !== 'set'
  return { ...(!takesDefault && { default: stated ?? null }), ...(required && { conflictsWith: [] }) }
}

export function mapNested(type: AttributeType, change: (attributes: Attributes) => Attributes): AttributeType {
  if (type.kind === 'object') return { ...type, attributes: change(type.attributes) }
  return 'of' in type ? { ...type, of: mapNested(type.of, change) } : type
}
