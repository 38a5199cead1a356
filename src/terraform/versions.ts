import { MOVED_FIELDS } from '../catalog/behaviours.ts'
import { nestedFields, type Fields, type FieldType } from '../catalog/field.ts'
import type { KindFacts } from '../catalog/kind.ts'
import { GoError } from '../go/error.ts'
import { formatValue } from '../go/fmt/index.ts'
import { mapAt, spellPath, type Path } from '../go/path.ts'
import { isList, isMap, isNumeric, own, put, type DraftMap, type Value, type ValueMap } from '../go/value.ts'
import type { KubeObject } from '../kube/object.ts'
import { asSaved } from './fields.ts'

export type Section = 'forProvider' | 'initProvider' | 'atProvider'

/** The version of a kind that its controller works on. */
export function watched(facts: KindFacts): KindFacts {
  return facts.reconciledAs ?? facts
}

export function sectionPath(section: Section): [string, Section] {
  return [section === 'atProvider' ? 'status' : 'spec', section]
}

/** A part of the resource as its controller receives it. Throws a `GoError` where the conversion webhook fails. */
export function watchedSection(facts: KindFacts, resource: KubeObject, section: Section): ValueMap {
  const value = mapAt(resource, ...sectionPath(section)) ?? {}
  return facts.reconciledAs === undefined ? value : convertSection(facts, facts.reconciledAs, section, value)
}

/** A part that the controller made, in the version that the user reads. */
export function inOwnVersion(facts: KindFacts, section: Section, value: ValueMap): ValueMap {
  return facts.reconciledAs === undefined ? value : convertSection(facts.reconciledAs, facts, section, value)
}

function convertSection(from: KindFacts, to: KindFacts, section: Section, value: ValueMap): ValueMap {
  const moved = { ...asSaved(from[section], value) }
  for (const [older, newer] of Object.entries(own(MOVED_FIELDS, from.schema.type) ?? {})) {
    const [source, target] = to[section].has(newer) && !to[section].has(older) ? [older, newer] : [newer, older]
    const held = from[section].has(target) && source === newer ? undefined : own(moved, source)
    if (held !== undefined) moved[target] = held
  }
  return convertObject(from[section], to[section], moved, [])
}

function convertObject(from: Fields, to: Fields, object: ValueMap, path: Path): ValueMap {
  const draft: DraftMap = {}
  for (const [name, value] of Object.entries(object)) {
    const [source, target] = [from.get(name), to.get(name)]
    if (source !== undefined && target === undefined) continue
    put(draft, name, source && target ? convertValue(source.type, target.type, value, [...path, name]) : value)
  }
  return draft
}

function convertValue(from: FieldType, to: FieldType, value: Value, path: Path): Value {
  const [source, target] = [nestedFields(from), nestedFields(to)]
  if (source === undefined || target === undefined) return convertScalar(from, to, value)
  const convert = (item: Value, at: Path): Value => (isMap(item) ? convertObject(source, target, item, at) : item)
  if (!isList(value)) {
    if (from.kind === 'map') return value
    return from.kind === 'object' && to.kind === 'list' ? [convert(value, path)] : convert(value, path)
  }
  if (to.kind !== 'object') return value.map((item, index) => convert(item, [...path, index]))
  if (value.length > 1) {
    throw new GoError(
      `singleton list, at the field path ${spellPath(path)}, must have a length of at most 1 but it has a length of ${value.length}`,
    )
  }
  return convert(value[0] ?? {}, path)
}

/** A field whose type changed between versions. Go prints the number as the float64 that it is. */
function convertScalar(from: FieldType, to: FieldType, value: Value): Value {
  if (from.kind === to.kind) return value
  if (to.kind === 'string' && isNumeric(value)) return formatValue(Number(value))
  if (to.kind === 'string' && typeof value === 'boolean') return String(value)
  if (typeof value !== 'string') return value
  if (to.kind === 'boolean') return value === 'true'
  const isNumber = (to.kind === 'number' || to.kind === 'integer') && Number.isFinite(Number(value))
  return isNumber ? Number(value) : value
}
