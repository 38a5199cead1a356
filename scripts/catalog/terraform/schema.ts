import type { Attribute, Attributes, AttributeType } from '../../../src/catalog/attribute.ts'
import { readText } from '../files.ts'

/** The parts of `tofu providers schema -json` that we read. */
interface SchemaFile {
  readonly provider_schemas: Record<string, { provider: JsonSchema; resource_schemas: Record<string, JsonSchema> }>
}

interface JsonSchema {
  readonly block: JsonBlock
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
  readonly attributes: Attributes
  /** It has a `timeouts` block, which `attributes` leaves out. */
  readonly takesTimeouts: boolean
}

export interface Schemas {
  /** The arguments of the provider block. */
  readonly configuration: Attributes
  /** Undefined for a type that the provider lacks. */
  resource(type: string): Schema | undefined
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

export function readSchemas(file: string): Schemas {
  const [only, ...more] = Object.values((JSON.parse(readText(file)) as Partial<SchemaFile>).provider_schemas ?? {})
  if (only === undefined || more.length > 0) throw new Error(`${file} must hold the schema of exactly one provider.`)
  return {
    configuration: attributesOf(only.provider.block),
    resource(type) {
      const block = only.resource_schemas[type]?.block
      if (block === undefined) return undefined
      const { timeouts, ...blocks } = block.block_types ?? {}
      return { attributes: attributesOf({ ...block, block_types: blocks }), takesTimeouts: timeouts !== undefined }
    },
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
