import { decodeBase64 } from '../../go/base64.ts'
import { duration, readTimestamp } from '../../go/cel/library/time.ts'
import { DYN, named, type Type } from '../../go/cel/types.ts'
import { Boxed, fromJson, UnorderedList, type CelValue, type MapKey } from '../../go/cel/values.ts'
import { GoError } from '../../go/error.ts'
import { mapAt, stringAt } from '../../go/path.ts'
import { isList, isMap, type Value, type ValueMap } from '../../go/value.ts'
import { readDuration } from '../schema/formats.ts'
import { declaredField, itemsOf, listKeysOf, listTypeOf, propertiesOf, type Schema } from '../schema/schema.ts'

// How a schema gives CEL its types and values.

const STRING = { type: 'string' }
const SCALARS = new Map(Object.entries({ string: 'string', integer: 'int', number: 'double', boolean: 'bool' }))
const FORMATS = new Map(
  Object.entries({ byte: 'bytes', duration: 'duration', date: 'timestamp', 'date-time': 'timestamp' }),
)
const ESCAPES = new Map(Object.entries({ __: 'underscores', '.': 'dot', '-': 'dash', '/': 'slash' }))
const RESERVED = new Set(
  'true false null in as break const continue else for function if import let loop package namespace return var void while'.split(
    ' ',
  ),
)

/** Of an object's own metadata, rules see only the names. */
export function asResource(schema: Schema): Schema {
  const metadata = { type: 'object', properties: { name: STRING, generateName: STRING } }
  return { ...schema, properties: { ...propertiesOf(schema), apiVersion: STRING, kind: STRING, metadata } }
}

function visible(schema: Schema): Schema {
  return schema['x-kubernetes-embedded-resource'] === true ? asResource(schema) : schema
}

/** The names by which a rule reaches a property. */
function namesOf(key: string): string[] {
  return RESERVED.has(key) ? [key, `__${key}__`] : [key.replace(/__|[./-]/g, (mark) => `__${ESCAPES.get(mark)}__`)]
}

export function typeOfSchema(written: Schema | undefined): Type {
  if (written === undefined || written['x-kubernetes-int-or-string'] === true) return DYN
  const schema = visible(written)
  const type = stringAt(schema, 'type') ?? ''
  if (type === 'array') return named('list', typeOfSchema(itemsOf(schema)))
  if (type !== 'object') {
    return named((type === 'string' && FORMATS.get(stringAt(schema, 'format') ?? '')) || (SCALARS.get(type) ?? 'dyn'))
  }
  if (isMap(schema.additionalProperties))
    return named('map', named('string'), typeOfSchema(schema.additionalProperties))
  function field(name: string): Type | undefined {
    const key = Object.keys(propertiesOf(schema) ?? {}).find((each) => namesOf(each).includes(name))
    return key === undefined ? undefined : typeOfSchema(declaredField(schema, key))
  }
  return { ...named('object'), field }
}

/** Throws a `GoError` for a string that does not fit its format. */
export function valueOfSchema(value: Value, written: Schema | undefined): CelValue {
  if (written === undefined) return fromJson(value)
  const schema = visible(written)
  if (typeof value === 'bigint') return schema.type === 'number' ? Number(value) : value
  if (typeof value === 'string') return formatted(value, stringAt(schema, 'format'))
  if (isMap(value)) return fieldsOf(value, schema)
  if (!isList(value)) return value
  const items = value.map((item) => valueOfSchema(item, itemsOf(schema)))
  if (listTypeOf(schema) === 'atomic') return items
  return UnorderedList.keyedBy(
    listKeysOf(schema).map((key) => namesOf(key)[0]!),
    items,
  )
}

/** A property that is null counts as absent. */
function fieldsOf(map: ValueMap, schema: Schema): CelValue {
  const fields = new Map<MapKey, CelValue>()
  for (const [key, item] of Object.entries(map)) {
    const declared = declaredField(schema, key)
    if (declared === undefined) fields.set(key, valueOfSchema(item, mapAt(schema, 'additionalProperties')))
    else if (item !== null) for (const name of namesOf(key)) fields.set(name, valueOfSchema(item, declared))
  }
  return fields
}

function formatted(text: string, format: string | undefined): CelValue {
  if (format === 'byte') return new Boxed('bytes', decodeBase64(text))
  if (format === 'duration') return duration(readDuration(text))
  if (format !== 'date' && format !== 'date-time') return text
  const time = readTimestamp(format === 'date' ? `${text}T00:00:00Z` : text.toUpperCase())
  if (time === undefined) throw new GoError(`Invalid ${format} formatted string ${text}`)
  return time
}
