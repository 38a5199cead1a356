import { marshal } from '../../go/json.ts'
import { stringsAt, type Path } from '../../go/path.ts'
import { compact, isList, isMap, own, type Value, type ValueMap } from '../../go/value.ts'

/** A node of an `openAPIV3Schema`, as the user wrote it. */
export type Schema = ValueMap

export function propertiesOf(schema: Schema | undefined): ValueMap | undefined {
  const properties = schema?.properties
  return isMap(properties) ? properties : undefined
}

export function itemsOf(schema: Schema | undefined): Schema | undefined {
  const items = schema?.items
  return isMap(items) ? items : undefined
}

/** The schema of a key that `properties` names. */
export function declaredField(schema: Schema | undefined, key: string): Schema | undefined {
  const field = own(propertiesOf(schema), key)
  return isMap(field) ? field : undefined
}

/** The schema of a map's key: its own, or else that of `additionalProperties`. */
export function fieldOf(schema: Schema | undefined, key: string): Schema | undefined {
  const additional = schema?.additionalProperties
  return declaredField(schema, key) ?? (isMap(additional) ? additional : undefined)
}

/** The JSON types that a schema allows. None means any. */
export function typesOf(schema: Schema | undefined): string[] {
  if (schema?.['x-kubernetes-int-or-string'] === true) return ['integer', 'string']
  return typeof schema?.type === 'string' && schema.type !== '' ? [schema.type] : []
}

export function preservesUnknown(schema: Schema | undefined): boolean {
  return schema?.['x-kubernetes-preserve-unknown-fields'] === true
}

/** The schema of the value at a path, if there is one. */
export function schemaAt(root: Schema | undefined, path: Path): Schema | undefined {
  return path.reduce(
    (schema, segment) => (typeof segment === 'number' ? itemsOf(schema) : fieldOf(schema, segment)),
    root,
  )
}

/** Where the schema of the value at a path stands in the root schema, as far as the path is declared. */
export function schemaPathOf(root: Schema, path: Path): Path {
  const found: string[] = []
  let schema: Schema | undefined = root
  for (const segment of path) {
    const parent: Schema = schema
    schema = schemaAt(parent, [segment])
    if (schema === undefined) break
    if (typeof segment === 'number') found.push('items')
    else if (declaredField(parent, segment) === undefined) found.push('additionalProperties')
    else found.push('properties', segment)
  }
  return found
}

/** The fields that every Kubernetes object has, declared or not. */
export const RESOURCE_FIELDS: ReadonlySet<string> = new Set(['apiVersion', 'kind', 'metadata'])

export function isEmbeddedResource(schema: Schema | undefined): boolean {
  return schema?.['x-kubernetes-embedded-resource'] === true
}

export function listTypeOf(schema: Schema | undefined): 'atomic' | 'set' | 'map' {
  const type = schema?.['x-kubernetes-list-type']
  return type === 'set' || type === 'map' ? type : 'atomic'
}

/** The fields that tell apart the items of a `map` list. */
export function listKeysOf(schema: Schema | undefined): string[] {
  return stringsAt(schema, 'x-kubernetes-list-map-keys')
}

/** Those key fields of an item that it has, or that have a default. */
export function keyOfItem(item: ValueMap, list: Schema | undefined): ValueMap {
  const entries = listKeysOf(list).map((key) => [
    key,
    Object.hasOwn(item, key) ? item[key] : declaredField(itemsOf(list), key)?.default,
  ])
  return compact(Object.fromEntries(entries) as Record<string, Value | undefined>)
}

/** Finds the item of the old list that an item stands for. Only the items of a `map` list have one. */
export function correlator(old: Value | undefined, list: Schema | undefined): (item: Value) => Value | undefined {
  if (!isList(old) || listTypeOf(list) !== 'map') return () => undefined
  const byKey = new Map(old.filter(isMap).map((item) => [marshal(keyOfItem(item, list)), item]))
  return (item) => (isMap(item) ? byKey.get(marshal(keyOfItem(item, list))) : undefined)
}

export const STRING: Schema = { type: 'string' }
export const FLAG: Schema = { type: 'boolean' }
export const STRING_MAP: Schema = { type: 'object', additionalProperties: STRING }

export function objectOf(properties: Readonly<Record<string, Schema>>, ...required: string[]): Schema {
  return { type: 'object', properties, required }
}

export function listOf(items: Schema): Schema {
  return { type: 'array', items }
}

/** Properties that are all strings. */
export function strings(...names: string[]): Record<string, Schema> {
  return Object.fromEntries(names.map((name) => [name, STRING]))
}

/** A list whose items are merged by the given fields. */
export function keyedListOf(items: Schema, ...keys: string[]): Schema {
  return { type: 'array', items, 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': keys }
}

export const STRING_SET: Schema = { type: 'array', items: STRING, 'x-kubernetes-list-type': 'set' }
