import type { Attribute, Attributes, AttributeType } from '../../../src/catalog/attribute.ts'
import { readText } from '../files.ts'

/** The parts of `tofu providers schema -json` that we read. */
interface SchemaFile {
  readonly provider_schemas: Record<string, { resource_schemas: Record<string, { version: number; block: JsonBlock }> }>
}

interface JsonBlock {
  readonly attributes?: Record<string, JsonAttribute>
  readonly block_types?: Record<string, JsonNesting & { readonly block: JsonBlock }>
  readonly deprecated?: boolean
}

interface JsonNesting {
  readonly nesting_mode: 'single' | 'group' | 'list' | 'set' | 'map'
  readonly min_items?: number
  readonly max_items?: number
}

interface JsonAttribute extends Partial<
  Record<'required' | 'optional' | 'computed' | 'sensitive' | 'deprecated', boolean>
> {
  readonly type?: JsonType
  readonly nested_type?: JsonNesting & JsonBlock
}

type JsonType =
  ('string' | 'number' | 'bool' | 'dynamic') | ['list' | 'set' | 'map', JsonType] | ['object', Record<string, JsonType>]

export interface Schema {
  readonly version: number
  readonly attributes: Attributes
}

/** All that a schema leaves open about an attribute. */
const UNSTATED = {
  block: false,
  required: undefined,
  optional: undefined,
  computed: undefined,
  sensitive: false,
  deprecated: false,
  forceNew: undefined,
  default: undefined,
  conflictsWith: undefined,
} as const

/** Gives the schema of a resource type, or undefined for a type that the provider lacks. */
export function readSchemas(file: string): (type: string) => Schema | undefined {
  const providers = Object.values((JSON.parse(readText(file)) as Partial<SchemaFile>).provider_schemas ?? {})
  if (providers.length !== 1) throw new Error(`${file} must hold the schema of exactly one provider.`)
  return (type) => {
    const schema = providers[0]!.resource_schemas[type]
    if (schema === undefined) return undefined
    const { timeouts: _timeouts, ...blocks } = schema.block.block_types ?? {}
    return { version: schema.version, attributes: attributesOf({ ...schema.block, block_types: blocks }) }
  }
}

export function inNameOrder(attributes: readonly Attribute[]): Attributes {
  return new Map(attributes.toSorted((a, b) => (a.name < b.name ? -1 : 1)).map((each) => [each.name, each]))
}

function attributesOf(block: JsonBlock): Attributes {
  const plain = Object.entries(block.attributes ?? {}).map(([name, json]): Attribute => {
    const { required = false, optional = false, computed = false, sensitive = false, deprecated = false } = json
    const type = json.nested_type ? nestedType(json.nested_type, json.nested_type) : typeOf(json.type!)
    return { ...UNSTATED, name, type, required, optional, computed, sensitive, deprecated }
  })
  const nested = Object.entries(block.block_types ?? {}).map(([name, json]): Attribute => {
    const required = json.min_items !== undefined
    return {
      ...UNSTATED,
      name,
      type: nestedType(json, json.block),
      block: true,
      required,
      optional: !required,
      // The schema does not say whether an optional block is also computed.
      computed: required ? false : undefined,
      deprecated: json.block.deprecated ?? false,
      ...(required && { minItems: json.min_items }),
      ...(json.max_items !== undefined && { maxItems: json.max_items }),
    }
  })
  return inNameOrder([...plain, ...nested])
}

function nestedType({ nesting_mode: mode }: JsonNesting, block: JsonBlock): AttributeType {
  const object = { kind: 'object', attributes: attributesOf(block) } as const
  return mode === 'single' || mode === 'group' ? object : { kind: mode, of: object }
}

function typeOf(json: JsonType): AttributeType {
  if (typeof json === 'string') return { kind: json }
  if (json[0] !== 'object') return { kind: json[0], of: typeOf(json[1]) }
  const members = Object.entries(json[1]).map(([name, type]) => ({ ...UNSTATED, name, type: typeOf(type) }))
  return { kind: 'object', attributes: inNameOrder(members) }
}
