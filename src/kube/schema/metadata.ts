import { byteLength } from '../../go/bytes.ts'
import { marshal } from '../../go/json.ts'
import { listAt, mapAt, stringAt, type Path } from '../../go/path.ts'
import { isList, isMap, put, type DraftMap, type Value, type ValueMap } from '../../go/value.ts'
import type { Problem } from '../../trace/kinds/cluster.ts'
import { finalizersOf, isDeleting, type KubeObject } from '../object.ts'
import { tooLong } from './keywords.ts'
import { keyFaults, labelValueFaults, nameFaults, type NameRule } from './names.ts'
import { invalid, problem, spellField } from './problem.ts'
import {
  declaredField,
  keyedListOf,
  objectOf,
  propertiesOf,
  STRING,
  STRING_MAP,
  STRING_SET,
  type Schema,
} from './schema.ts'

const INTEGER: Schema = { type: 'integer' }
const BOOLEAN: Schema = { type: 'boolean' }

const OWNER_REFERENCE: Schema = {
  ...objectOf({
    apiVersion: STRING,
    kind: STRING,
    name: STRING,
    uid: { ...STRING, default: '' },
    controller: BOOLEAN,
    blockOwnerDeletion: BOOLEAN,
  }),
  'x-kubernetes-map-type': 'atomic',
}

export const OBJECT_META: Schema = objectOf({
  name: STRING,
  generateName: STRING,
  namespace: STRING,
  selfLink: STRING,
  uid: STRING,
  resourceVersion: STRING,
  generation: INTEGER,
  creationTimestamp: STRING,
  deletionTimestamp: STRING,
  deletionGracePeriodSeconds: INTEGER,
  labels: STRING_MAP,
  annotations: STRING_MAP,
  ownerReferences: keyedListOf(OWNER_REFERENCE, 'uid'),
  finalizers: STRING_SET,
  managedFields: { type: 'array' },
})

/** Metadata after a trip through Go's `ObjectMeta`: unknown and empty fields go, and a null label is empty. */
export function coerceMetadata(metadata: ValueMap): ValueMap {
  const draft: DraftMap = {}
  for (const [key, value] of Object.entries(metadata)) {
    if (declaredField(OBJECT_META, key) === undefined || key === 'managedFields' || value === null || value === '')
      continue
    if ((isList(value) || isMap(value)) && Object.keys(value).length === 0) continue
    const hasNull = isMap(value) && Object.values(value).includes(null)
    put<Value>(
      draft,
      key,
      hasNull ? Object.fromEntries(Object.entries(value).map(([name, item]) => [name, item ?? ''])) : value,
    )
  }
  return draft
}

const MAX_ANNOTATION_BYTES = 262_144

/** Kubernetes' checks of `metadata`, on what differs from `old`. */
export function validateMetadata(object: KubeObject, old: KubeObject | undefined, rule: NameRule): Problem[] {
  const found: Problem[] = []
  const add = (path: Path, value: string, details: string[]): void => {
    for (const detail of details) found.push(invalid(['metadata', ...path], value, detail, `metadata.${path[0]}`))
  }
  const changedEntries = (field: string): [string, string][] => {
    const map = mapAt(object, 'metadata', field)
    const entries = map === undefined || map === mapAt(old, 'metadata', field) ? [] : Object.entries(map)
    return entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string')
  }
  if (old === undefined) {
    const [prefix, name, namespace] = ['generateName', 'name', 'namespace'].map((key) =>
      stringAt(object, 'metadata', key),
    )
    if (prefix) add(['generateName'], prefix, nameFaults(prefix.replace(/.-$/, 'a'), rule))
    if (name) add(['name'], name, nameFaults(name, rule))
    else found.push(problem('required', ['metadata', 'name'], 'Required value: name or generateName is required'))
    if (namespace) add(['namespace'], namespace, nameFaults(namespace, 'label'))
  }
  for (const [key, value] of changedEntries('labels')) {
    add(['labels', key], key, keyFaults(key))
    add(['labels', key], value, labelValueFaults(value))
  }
  let bytes = 0
  for (const [key, value] of changedEntries('annotations')) {
    add(['annotations', key], key, keyFaults(key.toLowerCase()))
    bytes += byteLength(key) + byteLength(value)
  }
  if (bytes > MAX_ANNOTATION_BYTES) found.push(tooLong(['metadata', 'annotations'], MAX_ANNOTATION_BYTES))
  const added = finalizersOf(object).filter((finalizer) => old === undefined || !finalizersOf(old).includes(finalizer))
  for (const finalizer of added) add(['finalizers'], finalizer, keyFaults(finalizer))
  if (old !== undefined && isDeleting(old) && added.length > 0) {
    const text = `no new finalizers can be added if the object is being deleted, found new finalizers []string{${added.map((item) => marshal(item)).join(', ')}}`
    found.push(problem('invalid', ['metadata', 'finalizers'], `Forbidden: ${text}`))
  }
  if (added.length > 0 && ['orphan', 'foregroundDeletion'].every((name) => finalizersOf(object).includes(name))) {
    found.push(
      invalid(
        ['metadata', 'finalizers'],
        finalizersOf(object),
        'finalizer orphan and foregroundDeletion cannot be both set',
      ),
    )
  }
  return [...found, ...ownerProblems(object)]
}

function ownerProblems(object: KubeObject): Problem[] {
  const path = ['metadata', 'ownerReferences']
  const owners = listAt(object, ...path).filter(isMap)
  const found = owners.flatMap((owner) =>
    ['apiVersion', 'kind', 'name', 'uid']
      .filter((key) => !owner[key])
      .map((key) =>
        invalid(path, '', `${key === 'apiVersion' ? 'version ' : ''}must not be empty`, spellField([...path, key])),
      ),
  )
  const [first, second] = owners
    .filter((owner) => owner.controller === true)
    .map((owner) => `${stringAt(owner, 'kind')}/${stringAt(owner, 'name')}`)
  if (second === undefined) return found
  const detail = `Only one reference can have Controller set to true. Found "true" in references for ${first} and ${second}`
  // Go prints the fields in the order of its struct.
  const printed = JSON.stringify(owners, Object.keys(propertiesOf(OWNER_REFERENCE) ?? {}))
  return [...found, problem('invalid', path, `Invalid value: ${printed}: ${detail}`)]
}
