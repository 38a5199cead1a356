import { marshal } from '../../go/json.ts'
import { isList, isMap, type Value, type ValueMap } from '../../go/value.ts'
import { OBJECT_META } from '../schema/metadata.ts'
import {
  declaredField,
  fieldOf,
  isEmbeddedResource,
  itemsOf,
  keyOfItem,
  listTypeOf,
  propertiesOf,
  STRING,
  type Schema,
} from '../schema/schema.ts'

/** The schema of a value whose CRD we have not seen: its fields count as declared, and its lists are atomic. */
export const UNSEEN: Schema = { 'x-kubernetes-preserve-unknown-fields': true }

const RESOURCE: ValueMap = { apiVersion: STRING, kind: STRING, metadata: OBJECT_META }

/** A kind's schema as server-side apply sees it, with the fields that every object has. */
export function applySchemaOf(root: Schema | undefined): Schema {
  if (root === undefined) return { properties: RESOURCE, additionalProperties: UNSEEN }
  return { ...root, properties: { ...propertiesOf(root), ...RESOURCE } }
}

/** A field of a map, or an item of a `set` or `map` list. Each can have owners of its own. */
export interface Part {
  /** As in `managedFields`: `f:name`, `k:{"port":80}` or `v:"a"`. */
  readonly id: string
  readonly key: string | number
  readonly value: Value
  readonly schema: Schema | undefined
  /** A declared field exists for as long as something in it has an owner. Any other part needs an owner itself. */
  readonly declared: boolean
}

export function fieldPart(key: string, value: Value, parent: Schema | undefined): Part & { readonly key: string } {
  if (parent === UNSEEN) return { id: `f:${key}`, key, value, schema: UNSEEN, declared: true }
  const common = isEmbeddedResource(parent) ? declaredField({ properties: RESOURCE }, key) : undefined
  const schema = common ?? fieldOf(parent, key)
  return {
    id: `f:${key}`,
    key,
    value,
    schema,
    declared: schema === UNSEEN || (common ?? declaredField(parent, key)) !== undefined,
  }
}

export function isGranular(value: Value | undefined, schema: Schema | undefined): boolean {
  return isMap(value)
    ? schema?.['x-kubernetes-map-type'] !== 'atomic'
    : isList(value) && listTypeOf(schema) !== 'atomic'
}

/** The parts of a value. One that is owned as a whole has none. */
export function partsOf(value: Value | undefined, schema: Schema | undefined): Part[] {
  if (!isGranular(value, schema)) return []
  if (isMap(value)) return Object.keys(value).map((key) => fieldPart(key, value[key]!, schema))
  const keyed = listTypeOf(schema) === 'map'
  return (isList(value) ? value : []).map((item, key) => {
    const id = keyed && isMap(item) ? `k:${marshal(keyOfItem(item, schema))}` : `v:${marshal(item)}`
    return { id, key, value: item, schema: itemsOf(schema), declared: false }
  })
}
