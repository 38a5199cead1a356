import { compareStrings, sortedKeys } from '../../go/bytes.ts'
import { formatValue, sprintf } from '../../go/fmt/index.ts'
import { valueAt, type Path } from '../../go/path.ts'
import { quote } from '../../go/quote.ts'
import { goType, isList, isMap, isNumeric, type Value, type ValueList, type ValueMap } from '../../go/value.ts'
import type { Problem, ProblemType } from '../../trace/kinds/cluster.ts'
import { OBJECT_META } from '../schema/metadata.ts'
import {
  itemsOf,
  keyOfItem,
  listKeysOf,
  listTypeOf,
  preservesUnknown,
  propertiesOf,
  type Schema,
} from '../schema/schema.ts'
import { fieldPart, partsOf, UNSEEN } from './shape.ts'

/** The message for what `checkApplied` found. */
export function joinApplyProblems(problems: readonly Problem[]): string {
  const messages = problems.map(({ message }) => message)
  return (messages.length === 1 ? messages : ['errors:', ...messages]).join('\n  ')
}

/** What keeps server-side apply from reading an object at all: undeclared fields, wrong types and bad list keys. */
export function checkApplied(object: ValueMap, root: Schema): Problem[] {
  const found: Problem[] = []
  const path: (string | number)[] = []

  function report(type: ProblemType, text: string, key?: string | number): void {
    const at = key === undefined ? [...path] : [...path, key]
    found.push({ type, path: at, message: `${spell(object, root, type === 'unknown' ? at : path)}: ${text}` })
  }

  function visit(value: Value, schema: Schema | undefined, key: string | number, open: boolean): void {
    if (value === null || schema === undefined || schema === UNSEEN) return
    path.push(key)
    const fault = typeFault(value, schema)
    if (fault !== undefined) report('type', fault)
    else if (isMap(value)) inMap(value, schema, open || preservesUnknown(schema))
    else if (isList(value)) inList(value, schema, open || preservesUnknown(schema))
    path.pop()
  }

  function inMap(map: ValueMap, schema: Schema, open: boolean): void {
    const { additionalProperties: additional } = schema
    const closed = additional === undefined ? !open && Object.keys(propertiesOf(schema) ?? {}).length > 0 : !additional
    const parts = Object.keys(map).map((key) => fieldPart(key, map[key]!, schema))
    const unknown = closed ? parts.filter((part) => part.schema === undefined).map(({ key }) => key) : []
    // Kubernetes stops at the first unknown field. Go's map order is random, but most often it is the sorted one.
    const first = unknown.sort(compareStrings)[0]
    for (const { key, value, schema: field } of parts) {
      if (first === undefined || compareStrings(key, first) < 0) visit(value, field, key, open && field !== OBJECT_META)
    }
    if (first !== undefined) report('unknown', 'field not declared in schema', first)
  }

  function inList(list: ValueList, schema: Schema, open: boolean): void {
    const [parts, seen] = [partsOf(list, schema), new Set<string>()]
    for (const [index, item] of list.entries()) {
      const id = parts[index]?.id
      if (id !== undefined) {
        const fault = itemFault(item, schema)
        if (fault !== undefined) return report('invalid', `element ${index}: ${fault}`, index)
        if (seen.has(id)) report('duplicate', `duplicate entries for key ${spellItem(item, schema)}`, index)
        seen.add(id)
      }
      visit(item, itemsOf(schema), index, open)
    }
  }

  inMap(object, root, preservesUnknown(root))
  return found
}

function typeFault(value: Value, schema: Schema): string | undefined {
  switch (schema.type) {
    case 'object':
      return isMap(value) ? undefined : `expected map, got &{${formatValue(value)}}`
    case 'array':
      return isList(value) ? undefined : `expected list, got &{${formatValue(value)}}`
    case 'boolean':
      return typeof value === 'boolean' ? undefined : `expected boolean, got &{${formatValue(value)}}`
    case 'integer':
    case 'number':
      return isNumeric(value) ? undefined : `expected numeric (int or float), got ${goType(value)}`
    case 'string':
      if (typeof value === 'string') return undefined
      if ((schema.format ?? 'byte') === 'byte')
        return sprintf('expected string, got &value.valueUnstructured{Value:%#v}', [value])
      return typeof value === 'object' ? `expected any scalar, got &{${formatValue(value)}}` : undefined
    default:
      return undefined
  }
}

function itemFault(item: Value, list: Schema): string | undefined {
  if (listTypeOf(list) === 'set') {
    if (item === null) return "associative list without keys has an element that's an explicit null"
    return typeof item === 'object'
      ? isMap(item)
        ? "associative list without keys has an element that's a map type"
        : 'not supported: associative list with lists as elements'
      : undefined
  }
  if (item === null) return 'associative list with keys may not have a null element'
  if (!isMap(item)) return 'associative list with keys may not have non-map elements'
  if (Object.keys(keyOfItem(item, list)).length > 0) return undefined
  const keys = sprintf('%q', [listKeysOf(list)])
  return `associative list with keys has an element that omits all key fields ${keys} (and doesn't have default values for any key fields)`
}

function show(value: Value): string {
  if (isMap(value))
    return sortedKeys(value)
      .map((key) => `${key}=${show(value[key]!)}`)
      .join('')
  if (isList(value)) return `[${value.map(show).join(',')}]`
  return typeof value === 'string' ? quote(value) : value === null ? 'null' : formatValue(value)
}

function spellItem(item: Value, list: Schema | undefined): string {
  if (!isMap(item)) return `[=${show(item)}]`
  const key = keyOfItem(item, list)
  return `[${sortedKeys(key)
    .map((name) => `${name}=${show(key[name] ?? null)}`)
    .join(',')}]`
}

/** A path as server-side apply spells it, with the items of keyed lists by their keys. */
function spell(object: ValueMap, root: Schema, path: Path): string {
  let schema: Schema | undefined = root
  return path
    .map((segment, index) => {
      const parent = schema
      const value = valueAt(object, path.slice(0, index + 1)) ?? null
      schema = typeof segment === 'string' ? fieldPart(segment, value, parent).schema : itemsOf(parent)
      if (typeof segment === 'string') return `.${segment}`
      return listTypeOf(parent) === 'atomic' ? `[${segment}]` : spellItem(value, parent)
    })
    .join('')
}
