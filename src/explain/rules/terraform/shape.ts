import type { Field, Fields, FieldType } from '../../../catalog/field.ts'

/** A field as the CRD has it. */
export interface Member {
  readonly type: FieldType
  readonly required: boolean
}

function plain(name: string, type: FieldType): [string, Field] {
  const tags = { embedded: false, nullWhenUnset: false, omitEmpty: true, required: false }
  return [name, { name, tfName: undefined, goName: name, type, ...tags }]
}

function objectOf(members: Readonly<Record<string, FieldType>>): FieldType {
  return { kind: 'object', fields: new Map(Object.entries(members).map(([name, type]) => plain(name, type))) }
}

const STRING: FieldType = { kind: 'string' }
const policy = objectOf({ resolution: STRING, resolve: STRING })
const REF = objectOf({ name: STRING, namespace: STRING, policy })
const SELECTOR = objectOf({
  matchControllerRef: { kind: 'boolean' },
  matchLabels: { kind: 'map', of: STRING },
  namespace: STRING,
  policy,
})
const KEY = objectOf({ key: STRING, name: STRING, namespace: STRING })
const SECRETS = {
  key: KEY,
  keys: { kind: 'list', of: KEY },
  whole: objectOf({ name: STRING, namespace: STRING }),
} as const

const cache = new WeakMap<Fields, ReadonlyMap<string, Member>>()

/** Every name that may be written in an object, with refs, selectors and secret refs spelled out. */
export function membersOf(fields: Fields): ReadonlyMap<string, Member> {
  const known = cache.get(fields)
  if (known !== undefined) return known
  const members = new Map<string, Member>()
  for (const { name, type, required, reference, default: preset } of fields.values()) {
    members.set(name, { type: type.kind === 'secret' ? SECRETS[type.form] : type, required: required && !preset })
    if (reference === undefined) continue
    members.set(reference.refName, { type: type.kind === 'list' ? { kind: 'list', of: REF } : REF, required: false })
    members.set(reference.selectorName, { type: SELECTOR, required: false })
  }
  cache.set(fields, members)
  return members
}
