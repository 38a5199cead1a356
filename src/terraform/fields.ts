import { nestedFields, type Field, type Fields, type FieldType } from '../catalog/field.ts'
import { compact, isList, isMap, own, type DraftMap, type Value, type ValueMap } from '../go/value.ts'

// Upjet moves values between a resource and Terraform through Go structs that carry two sets of tags.

export function isEmptyCollection(value: Value | undefined): boolean {
  return isList(value) ? value.length === 0 : isMap(value) && Object.keys(value).length === 0
}

/** What Go calls empty: nothing, a zero, or a collection with no items. */
export function isZero(value: Value | undefined): boolean {
  return !value || isEmptyCollection(value)
}

/** Whether `omitempty` drops a value. It keeps a pointer to a zero and a pointer to an empty struct. */
function isOmittable({ type }: Field, value: Value): boolean {
  return (type.kind === 'list' || type.kind === 'map') && isEmptyCollection(value)
}

/** Applies `convert` to each object in a value of this type, even where a list stands for a block or a block for a list. */
export function mapObjects(
  type: FieldType,
  value: Value,
  convert: (fields: Fields, object: ValueMap) => ValueMap,
): Value {
  const fields = nestedFields(type)
  if (fields === undefined) return value
  if (isList(value)) return value.map((item) => mapObjects('of' in type ? type.of : type, item, convert))
  if (!isMap(value)) return value
  if (type.kind !== 'map') return convert(fields, value)
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapObjects(type.of, item, convert)]))
}

/** The fields under Terraform's names. Embedded objects are still objects: see `withSingletonLists`. */
export function withTerraformNames(fields: Fields, object: ValueMap): ValueMap {
  const draft: DraftMap = {}
  for (const field of fields.values()) {
    if (field.tfName === undefined || field.type.kind === 'secret') continue
    const value = own(object, field.name) ?? null
    if (!field.nullWhenUnset && (value === null || isOmittable(field, value))) continue
    draft[field.tfName] = mapObjects(field.type, value, withTerraformNames)
  }
  return draft
}

/** Wraps each embedded object, already under its Terraform name, in a list of one. */
export function withSingletonLists(fields: Fields, object: ValueMap): ValueMap {
  const draft = { ...object }
  for (const { tfName, type, embedded } of fields.values()) {
    const value = tfName === undefined ? undefined : own(object, tfName)
    if (tfName === undefined || value === undefined) continue
    const inner = mapObjects(type, value, withSingletonLists)
    draft[tfName] = embedded && !isList(inner) ? [inner] : inner
  }
  return draft
}

/** Terraform attributes under the CRD's names. Nulls go, and a singleton list becomes an object, even with no item. */
export function withFieldNames(fields: Fields, attributes: ValueMap): ValueMap {
  const draft: DraftMap = {}
  for (const { name, tfName, type, embedded } of fields.values()) {
    const held = tfName === undefined || type.kind === 'secret' ? undefined : own(attributes, tfName)
    const value = embedded && isList(held) ? (held.length === 0 ? {} : held[0]) : held
    if (value !== undefined && value !== null) draft[name] = mapObjects(type, value, withFieldNames)
  }
  return draft
}

/** The object once Go has encoded it and an API server has stored it: without nulls and empty lists and maps. */
export function asSaved(fields: Fields, object: ValueMap): ValueMap {
  const saved = Object.entries(object).map(([name, value]): [string, Value | undefined] => {
    const field = fields.get(name)
    if (value === null || (field?.omitEmpty && isOmittable(field, value))) return [name, undefined]
    return [name, field === undefined ? value : mapObjects(field.type, value, asSaved)]
  })
  return compact(Object.fromEntries(saved))
}
