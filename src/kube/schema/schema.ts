import type { Path } from '../../go/path.ts'
import { isMap, own, type ValueMap } from '../../go/value.ts'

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
