import { marshal } from '../../go/json.ts'
import { withValueAt, type Path } from '../../go/path.ts'
import { isList, isMap, own, type Value, type ValueList, type ValueMap } from '../../go/value.ts'
import type { Problem } from '../../trace/kinds/cluster.ts'
import { nameOf } from '../object.ts'
import { validateMetadata } from './metadata.ts'
import { nameFaults } from './names.ts'
import { childField, invalid, problem, under } from './problem.ts'
import { fieldOf, isEmbeddedResource, itemsOf, keyOfItem, listTypeOf, type Schema } from './schema.ts'

// What Kubernetes checks beyond OpenAPI's keywords and its CEL rules: list types and embedded resources.

/** Gives the problems of one map or list, with paths that start at it. */
type Check = (value: ValueMap | ValueList, schema: Schema) => Problem[]

/** Runs a check on each map and list that has a schema and is not the very one that `old` has. */
function everywhere(object: ValueMap, root: Schema, old: ValueMap | undefined, check: Check): Problem[] {
  const found: Problem[] = []
  function visit(value: Value, schema: Schema | undefined, before: Value | undefined, path: Path, field: string): void {
    if (schema === undefined || value === before || typeof value !== 'object' || value === null) return
    if (path.length > 0) for (const each of check(value, schema)) found.push(under(path, field, each))
    for (const [key, item] of isList(value) ? value.entries() : Object.entries(value)) {
      if (typeof item !== 'object') continue
      const inner = typeof key === 'number' ? itemsOf(schema) : fieldOf(schema, key)
      visit(
        item,
        inner,
        isMap(before) ? own(before, String(key)) : undefined,
        [...path, key],
        childField(field, key, schema),
      )
    }
  }
  visit(object, root, old, [], '')
  return found
}

function checkItems(list: ValueMap | ValueList, schema: Schema): Problem[] {
  const type = listTypeOf(schema)
  if (!isList(list) || type === 'atomic') return []
  const stray = type === 'map' ? list.findIndex((item) => item !== null && !isMap(item)) : -1
  if (stray >= 0) return [invalid([stray], list[stray]!, 'must be an object for an array of list-type map')]
  const seen = new Map<string, number>()
  return list.flatMap((item, index) => {
    const key = marshal(type === 'set' ? item : isMap(item) ? keyOfItem(item, schema) : {})
    seen.set(key, (seen.get(key) ?? 0) + 1)
    return seen.get(key) === 2 ? [problem('duplicate', [index], `Duplicate value: ${key}`)] : []
  })
}

/** The repeated items of `set` and `map` lists. An object that already had some may have any. */
export function checkListTypes(object: ValueMap, root: Schema, old: ValueMap | undefined): Problem[] {
  const found = everywhere(object, root, old, checkItems)
  return found.length > 0 && old !== undefined && checkListTypes(old, root, undefined).length > 0 ? [] : found
}

function typeFault(key: string, value: Value): string | undefined {
  if (typeof value !== 'string') return 'must be a string'
  if (value === '') return 'must not be empty'
  if (key === 'apiVersion') return value.split('/').length > 2 ? `unexpected GroupVersion string: ${value}` : undefined
  const faults = nameFaults(value.toLowerCase(), 'service')
  return faults.length > 0 ? `may have mixed case, but should otherwise match: ${faults.join(',')}` : undefined
}

function checkResource(resource: ValueMap | ValueList, schema: Schema): Problem[] {
  if (!isMap(resource) || !isEmbeddedResource(schema)) return []
  const inType = ['apiVersion', 'kind'].flatMap((key) => {
    const value = resource[key]
    if (value === undefined) return [problem('required', [key], 'Required value')]
    const fault = typeFault(key, value)
    return fault === undefined ? [] : [invalid([key], value, fault)]
  })
  // It needs no name.
  const named = nameOf(resource) === '' ? withValueAt(resource, ['metadata', 'name'], 'unnamed') : resource
  return [...inType, ...validateMetadata(named, undefined, 'segment')]
}

/** The type and the metadata of each `x-kubernetes-embedded-resource`. They do not ratchet. */
export function checkEmbedded(object: ValueMap, root: Schema): Problem[] {
  return everywhere(object, root, undefined, checkResource)
}
