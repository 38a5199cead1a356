import type { Field, Fields } from '../catalog/field.ts'
import type { KindFacts } from '../catalog/kind.ts'
import { withIntegers } from '../go/numbers.ts'
import { mapAt, withValueAt, type Path } from '../go/path.ts'
import { isMap, own, type DraftMap, type Value, type ValueMap } from '../go/value.ts'
import type { KubeObject } from '../kube/object.ts'
import { asSaved, isZero, mapObjects, withFieldNames } from './fields.ts'
import { inOwnVersion, watched, watchedSection } from './versions.ts'

export interface LateInitialized {
  /** As the controller would save it. It does so only when `changed`. */
  readonly resource: KubeObject
  readonly changed: boolean
  /** The fields that were filled, from the root of the resource. */
  readonly paths: readonly Path[]
}

const FOR_PROVIDER = ['spec', 'forProvider']

/** Copies what the state has, and the spec lacks, into `forProvider`. Throws a `GoError` where conversion fails. */
export function lateInitialized(facts: KindFacts, resource: KubeObject, state: ValueMap): LateInitialized {
  const { forProvider, lateInit } = watched(facts)
  const spec = watchedSection(facts, resource, 'forProvider')
  const initial = watchedSection(facts, resource, 'initProvider')
  const isSkipped = (goPath: string, field: Field): boolean => {
    if (lateInit.skip.includes(goPath)) return true
    if (goPath.includes('.')) return false
    if ((own(spec, field.name) ?? null) !== null) return true
    return lateInit.skipIfInitialized.includes(goPath) && (own(initial, field.name) ?? null) !== null
  }
  const copied = copyObject(forProvider, withFieldNames(forProvider, state), '', isSkipped)
  const filled = inOwnVersion(facts, 'forProvider', withIntegers(asSaved(forProvider, copied)))
  const saved = asSaved(facts.forProvider, mapAt(resource, ...FOR_PROVIDER) ?? {})
  return {
    resource: withValueAt(resource, FOR_PROVIDER, { ...saved, ...filled }),
    changed: holdsValue(forProvider, copied),
    paths: Object.keys(filled).map((name) => [...FOR_PROVIDER, name]),
  }
}

type SkipRule = (goPath: string, field: Field) => boolean

/** Objects are rebuilt member by member, so zeros vanish at every depth. */
function copyObject(fields: Fields, observed: ValueMap, parent: string, isSkipped: SkipRule): ValueMap {
  const draft: DraftMap = {}
  for (const [name, value] of Object.entries(observed)) {
    const field = fields.get(name)!
    const goPath = parent + field.goName
    if (isSkipped(goPath, field) || (field.omitEmpty && isZero(value))) continue
    draft[name] = mapObjects(field.type, value, (members, item) => copyObject(members, item, `${goPath}.`, isSkipped))
  }
  return draft
}

/** An object that ended up with no members is kept, but does not count as a change. */
function holdsValue(fields: Fields, copied: ValueMap): boolean {
  return Object.entries<Value>(copied).some(([name, value]) => {
    const { type } = fields.get(name)!
    return type.kind !== 'object' || !isMap(value) || holdsValue(type.fields, value)
  })
}
