import { MOVED_FIELDS, RENAMED_ARGUMENTS } from '../catalog/behaviours.ts'
import { nestedFields, type Field, type Fields, type FieldType } from '../catalog/field.ts'
import type { KindFacts } from '../catalog/kind.ts'
import { GoError } from '../go/error.ts'
import { formatValue } from '../go/fmt/index.ts'
import { mapAt, spellPath, valueAt, withValueAt, type Path } from '../go/path.ts'
import { isList, isMap, isNumeric, own, put, withKey, type DraftMap, type Value, type ValueMap } from '../go/value.ts'
import { parseFieldPath } from '../kube/fieldpath.ts'
import type { KubeObject } from '../kube/object.ts'
import { asSaved } from './fields.ts'

export type Section = 'forProvider' | 'initProvider' | 'atProvider'

/** The version of a kind that its controller works on. */
export function watched(facts: KindFacts): KindFacts {
  const version = facts.reconciledAs ?? facts
  const names = own(RENAMED_ARGUMENTS, version.schema.type)
  if (names === undefined) return version
  const renamed = (section: Section): Fields =>
    new Map(
      [...version[section]].map(([name, field]) => [name, { ...field, tfName: own(names, name) ?? field.tfName }]),
    )
  return {
    ...version,
    forProvider: renamed('forProvider'),
    initProvider: renamed('initProvider'),
    atProvider: renamed('atProvider'),
  }
}

function movesOf({ schema }: KindFacts): [string, string][] {
  return Object.entries(own(MOVED_FIELDS, schema.type) ?? {})
}

/** A part of the resource as its controller receives it. Throws a `GoError` where the conversion webhook fails. */
export function watchedSection(facts: KindFacts, resource: KubeObject, section: Section): ValueMap {
  const value = mapAt(resource, section === 'atProvider' ? 'status' : 'spec', section) ?? {}
  if (facts.reconciledAs === undefined) return value
  const converted = convertObject(facts[section], facts.reconciledAs[section], asSaved(facts[section], value), [])
  return movesOf(facts).reduce((result, [from, to]) => {
    const path = parseFieldPath(from)
    const held = facts[section].has(String(path[0])) ? valueAt(value, path) : undefined
    return held === undefined ? result : withValueAt(result, to.split('.'), held)
  }, converted)
}

/** A part that the controller made, in the version that the user reads. */
export function inOwnVersion(facts: KindFacts, section: Section, value: ValueMap): ValueMap {
  if (facts.reconciledAs === undefined) return value
  const converted = convertObject(facts.reconciledAs[section], facts[section], value, [])
  return movesOf(facts).reduce((result, [name, from]) => {
    const isOnlyHome = facts[section].has(name) && own(converted, from) === undefined
    return isOnlyHome ? withKey(result, name, own(value, from)) : result
  }, converted)
}

function convertObject(from: Fields, to: Fields, object: ValueMap, path: Path): ValueMap {
  const draft: DraftMap = {}
  for (const [name, value] of Object.entries(object)) {
    const [source, target] = [from.get(name), to.get(name)]
    const isBlock = (field: Field): boolean => nestedFields(field.type) !== undefined
    if (source !== undefined && (target === undefined || isBlock(source) !== isBlock(target))) continue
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
