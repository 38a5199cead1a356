import type { Path } from '../../go/path.ts'
import { isList, isMap, jsonEqual, put, type DraftMap, type Value, type ValueMap } from '../../go/value.ts'
import { coerceMetadata } from './metadata.ts'
import {
  fieldOf,
  isEmbeddedResource,
  itemsOf,
  preservesUnknown,
  RESOURCE_FIELDS,
  typesOf,
  type Schema,
} from './schema.ts'

export interface Pruned {
  /** The same object when nothing was dropped. */
  readonly value: ValueMap
  readonly unknown: readonly Path[]
}

/**
 * Drops the fields that a schema does not declare. With `dropNulls`, as when a request's body is decoded, so go the
 * nulls that are neither `nullable` nor about to take a default. Those that no type would refuse go in any case.
 */
export function prune(object: ValueMap, root: Schema, dropNulls: boolean): Pruned {
  const unknown: Path[] = []
  const path: (string | number)[] = []

  function visit(value: Value, schema: Schema | undefined, segment: string | number, preserving: boolean): Value {
    if (typeof value !== 'object' || value === null) return value
    const keeps = preserving || preservesUnknown(schema)
    path.push(segment)
    let result: Value = value
    if (isMap(value)) result = inMap(value, schema, keeps)
    else if (isList(value)) {
      const items = value.map((item, index) => visit(item, itemsOf(schema), index, keeps))
      if (items.some((item, index) => item !== value[index])) result = items
    }
    path.pop()
    return result
  }

  function inMap(map: ValueMap, schema: Schema | undefined, preserving: boolean): ValueMap {
    const isResource = path.length === 0 || isEmbeddedResource(schema)
    let draft: DraftMap | undefined
    for (const [key, value] of Object.entries(map)) {
      if (isResource && RESOURCE_FIELDS.has(key)) {
        const isEmbeddedMetadata = key === 'metadata' && path.length > 0 && isMap(value)
        const next = isEmbeddedMetadata ? coerceMetadata(value) : value
        if (!jsonEqual(next, value)) put((draft ??= { ...map }), key, next)
        continue
      }
      const field = fieldOf(schema, key)
      if (field === undefined && preserving) continue
      const isUnknown = field === undefined && schema?.additionalProperties === undefined
      if (isUnknown) unknown.push([...path, key])
      if (isUnknown || (value === null && refusesNull(field) && (dropNulls || typesOf(field).length === 0)))
        delete (draft ??= { ...map })[key]
      else {
        const next = visit(value, field, key, false)
        if (next !== value) put((draft ??= { ...map }), key, next)
      }
    }
    return draft ?? map
  }

  return { value: inMap(object, root, preservesUnknown(root)), unknown }
}

function refusesNull(schema: Schema | undefined): boolean {
  return schema !== undefined && schema.nullable !== true && (schema.default ?? null) === null
}
