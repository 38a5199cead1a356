import type { Attribute, Attributes, AttributeType } from '../../catalog/attribute.ts'
import { isList, isMap, own, type DraftMap, type Value, type ValueMap } from '../../go/value.ts'
import type { CloudType, Filler } from './model.ts'
import { genericString, MIRRORS } from './models/conventions.ts'
import { expandAll } from './template.ts'

/** Computed blocks are made up to this depth. */
const MAX_INVENTED_DEPTH = 3

interface Context {
  readonly type: CloudType
  /** The object so far, for templates. */
  readonly object: ValueMap
  readonly salt: string
}

/** A value with `change` applied to each object in it, however the schema nests them in collections. */
export function mapObjects(
  value: Value,
  type: AttributeType,
  change: (object: ValueMap, attributes: Attributes) => ValueMap,
): Value {
  if (type.kind === 'object') return isMap(value) ? change(value, type.attributes) : value
  if (!('of' in type) || !isList(value)) return value
  return value.map((item) => mapObjects(item, type.of, change))
}

/**
 * The object that a cloud keeps for what it was sent: that, the schema's defaults, its model's values, and made-up
 * values for what only the cloud can set. `salt` fixes those, so completing again changes nothing.
 */
export function complete(type: CloudType, sent: ValueMap, salt: string): ValueMap {
  const { attributes } = type.schema
  const object: DraftMap = withDefaults(sent, attributes)
  const context: Context = { type, object, salt }
  for (const [name, filler] of Object.entries(type.model?.values ?? {})) {
    if (!attributes.has(name) || (object[name] ?? '') !== '') continue
    const value = fill(filler, name, context)
    if (value !== undefined) object[name] = value
  }
  for (const [name, source] of Object.entries(MIRRORS)) if (attributes.has(name)) object[name] = object[source] ?? {}
  return withComputed(object, attributes, '', context)
}

/** An object without its nulls, and with the schema's defaults. */
export function withDefaults(object: ValueMap, attributes: Attributes): DraftMap {
  const filled: DraftMap = {}
  for (const [name, attribute] of attributes) {
    const value = own(object, name) ?? attribute.default ?? null
    if (value !== null) filled[name] = mapObjects(value, attribute.type, withDefaults)
  }
  if (object.id !== undefined) filled.id = object.id
  return filled
}

function withComputed(object: ValueMap, attributes: Attributes, at: string, context: Context): ValueMap {
  const filled: DraftMap = { ...object }
  for (const [name, attribute] of attributes) {
    const path = at + name
    const value = own(object, name) ?? missingValue(attribute, path, context)
    if (value === undefined) continue
    filled[name] = mapObjects(value, attribute.type, (item, members) =>
      withComputed(item, members, `${path}.`, context),
    )
  }
  return filled
}

export function isComputedOnly(attribute: Attribute | undefined): boolean {
  return attribute?.computed === true && attribute.optional !== true && attribute.required !== true
}

function missingValue(attribute: Attribute, path: string, context: Context): Value | undefined {
  const { model } = context.type
  const filler = own(model?.values, path)
  if (filler !== undefined) return fill(filler, path, context)
  return isComputedOnly(attribute) && model?.nulls === undefined ? invent(attribute.type, path, context) : undefined
}

function fill(filler: Filler, path: string, { object, salt }: Context): Value | undefined {
  const value = typeof filler === 'function' ? filler(object) : filler
  return value === undefined ? undefined : expandAll(value, object, salt + path)
}

function invent(type: AttributeType, path: string, context: Context): Value | undefined {
  switch (type.kind) {
    case 'string':
      return fill(genericString(context.type, path, context.object), path, context)
    case 'number':
      return 0
    case 'bool':
      return false
    case 'list':
    case 'set': {
      const item = invent(type.of, path, context)
      return item === undefined ? [] : [item]
    }
    case 'object': {
      if (path.split('.').length > MAX_INVENTED_DEPTH) return undefined
      const members = [...type.attributes].flatMap(([name, member]) => {
        const filler = own(context.type.model?.values, `${path}.${name}`)
        const value =
          filler === undefined ? invent(member.type, `${path}.${name}`, context) : fill(filler, path + name, context)
        return value === undefined ? [] : [[name, value] as const]
      })
      return Object.fromEntries(members)
    }
    default:
      return undefined
  }
}
