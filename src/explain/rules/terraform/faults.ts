import type { Fields, FieldType } from '../../../catalog/field.ts'
import type { KindFacts } from '../../../catalog/kind.ts'
import { listAt, mapAt, valueAt, type Path } from '../../../go/path.ts'
import { isList, isMap, isNumeric, own, type Value, type ValueMap } from '../../../go/value.ts'
import type { KubeObject } from '../../../kube/object.ts'
import { membersOf } from './shape.ts'

/** A way in which a resource's spec departs from its kind. Paths start at the root of the resource. */
export type Fault =
  | { readonly kind: 'unknown'; readonly path: Path; readonly siblings: readonly string[] }
  | { readonly kind: 'mistyped'; readonly path: Path; readonly type: FieldType; readonly value: Value }
  | { readonly kind: 'missing'; readonly path: Path }

const COMMON_SPEC = [
  'forProvider',
  'initProvider',
  'managementPolicies',
  'providerConfigRef',
  'writeConnectionSecretToRef',
]
/** The last two are in the releases before Crossplane 2, which serve the same versions. */
const CLUSTER_SPEC = [...COMMON_SPEC, 'deletionPolicy', 'publishConnectionDetailsTo', 'providerRef']

export function specFieldsOf({ namespaced }: KindFacts): readonly string[] {
  return namespaced ? COMMON_SPEC : CLUSTER_SPEC
}

export function faultsOf(facts: KindFacts, resource: KubeObject): Fault[] {
  const faults: Fault[] = []
  const policies = listAt(resource, 'spec', 'managementPolicies')
  const writes =
    policies.length === 0 || policies.some((policy) => ['*', 'Create', 'Update'].includes(policy as string))
  const isSet = (...path: Path): boolean => valueAt(resource, ['spec', ...path]) !== undefined

  function checkObject(fields: Fields, object: ValueMap, at: Path): void {
    const members = membersOf(fields)
    for (const [name, value] of Object.entries(object)) {
      const member = members.get(name)
      if (member !== undefined) check(member.type, value, [...at, name])
      else if (value !== null) faults.push({ kind: 'unknown', path: [...at, name], siblings: [...members.keys()] })
    }
    if (at[1] !== 'forProvider') return
    for (const [name, { required }] of members) {
      if (required && own(object, name) === undefined) faults.push({ kind: 'missing', path: [...at, name] })
    }
  }
  function check(type: FieldType, value: Value, path: Path): void {
    if (value === null) return
    if (!fits(type, value)) faults.push({ kind: 'mistyped', path, type, value })
    else if (type.kind === 'object') checkObject(type.fields, value as ValueMap, path)
    else if ('of' in type) {
      const entries = isList(value) ? value.entries() : Object.entries(value as ValueMap)
      for (const [key, item] of entries) check(type.of, item, [...path, key])
    }
  }

  const siblings = specFieldsOf(facts)
  for (const name of Object.keys(mapAt(resource, 'spec') ?? {})) {
    if (!siblings.includes(name) && !facts.generic) faults.push({ kind: 'unknown', path: ['spec', name], siblings })
  }
  for (const section of ['forProvider', 'initProvider'] as const) {
    const path = ['spec', section]
    check({ kind: 'object', fields: facts[section] }, valueAt(resource, path) ?? {}, path)
  }
  for (const name of writes ? facts.requiredParameters : []) {
    if (isSet('forProvider', name) || isSet('initProvider', name)) continue
    faults.push({ kind: 'missing', path: ['spec', 'forProvider', name] })
  }
  return faults
}

function fits({ kind }: FieldType, value: Value): boolean {
  switch (kind) {
    case 'string':
    case 'boolean':
      return typeof value === kind
    case 'number':
      return isNumeric(value)
    case 'integer':
      return typeof value === 'bigint' || Number.isInteger(value)
    case 'list':
      return isList(value)
    default:
      return kind === 'any' || isMap(value)
  }
}
