import { byteLength } from '../../go/bytes.ts'
import { marshal } from '../../go/json.ts'
import { listAt, mapAt, stringAt, type Path } from '../../go/path.ts'
import { isList, isMap, put, type DraftMap, type Value, type ValueMap } from '../../go/value.ts'
import type { Problem } from '../../trace/kinds/cluster.ts'
import { finalizersOf, isDeleting, type KubeObject } from '../object.ts'
import { tooLong } from './keywords.ts'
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

/** Which names a kind takes. */
export type NameRule = 'subdomain' | 'label' | 'service' | 'segment'

interface Syntax {
  readonly limit: number
  readonly pattern: RegExp
  readonly error: string
}

function syntax(limit: number, source: string, rule: string, ...examples: string[]): Syntax {
  const listed = examples.map((example) => `'${example}', `).join(' or ')
  return {
    limit,
    pattern: new RegExp(`^(?:${source})$`),
    error: `${rule} (e.g. ${listed}regex used for validation is '${source}')`,
  }
}

const DNS_LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?'
const QUALIFIED = '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]'
const LOWER = 'must consist of lower case alphanumeric characters'
const ENDS = 'and must start and end with an alphanumeric character'
const MIXED = `consist of alphanumeric characters, '-', '_' or '.', ${ENDS}`
const STARTS = 'start with an alphabetic character, and end with an alphanumeric character'

const NAMES = {
  subdomain: syntax(
    253,
    `${DNS_LABEL}(\\.${DNS_LABEL})*`,
    `a lowercase RFC 1123 subdomain ${LOWER}, '-' or '.', ${ENDS}`,
    'example.com',
  ),
  label: syntax(63, DNS_LABEL, `a lowercase RFC 1123 label ${LOWER} or '-', ${ENDS}`, 'my-name', '123-abc'),
  service: syntax(
    63,
    '[a-z]([-a-z0-9]*[a-z0-9])?',
    `a DNS-1035 label ${LOWER} or '-', ${STARTS}`,
    'my-name',
    'abc-123',
  ),
}
const NAME_PART = syntax(63, QUALIFIED, `must ${MIXED}`, 'MyName', 'my.name', '123-abc')
const LABEL_VALUE = syntax(
  63,
  `(${QUALIFIED})?`,
  `a valid label must be an empty string or ${MIXED}`,
  'MyValue',
  'my_value',
  '12345',
)
const CONFIG_KEY = syntax(
  253,
  '[-._a-zA-Z0-9]+',
  "a valid config key must consist of alphanumeric characters, '-', '_' or '.'",
  'key.name',
  'KEY_NAME',
  'key-name',
)
const MAX_ANNOTATION_BYTES = 262_144

function faults(text: string, { limit, pattern, error }: Syntax): string[] {
  const length = byteLength(text) > limit ? [`must be no more than ${limit} characters`] : []
  return pattern.test(text) ? length : [...length, error]
}

/** What is wrong with a name, in Kubernetes' words. */
export function nameFaults(name: string, rule: NameRule): string[] {
  if (rule === 'label' && name.includes('.') && NAMES.subdomain.pattern.test(name))
    return faults(name, { ...NAMES.label, error: 'must not contain dots' })
  if (rule !== 'segment') return faults(name, NAMES[rule])
  if (name === '.' || name === '..') return [`may not be '${name}'`]
  return ['/', '%'].filter((char) => name.includes(char)).map((char) => `may not contain '${char}'`)
}

export function labelValueFaults(value: string): string[] {
  return faults(value, LABEL_VALUE)
}

/** For a key of a ConfigMap or a Secret. */
export function configKeyFaults(key: string): string[] {
  const upwards =
    key === '.' || key === '..' ? [`must not be '${key}'`] : key.startsWith('..') ? ["must not start with '..'"] : []
  return [...faults(key, CONFIG_KEY), ...upwards]
}

/** For a qualified name, such as a label's key. */
export function keyFaults(key: string): string[] {
  const parts = key.split('/')
  if (parts.length > 2) {
    return [
      `a qualified name ${NAME_PART.error} with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')`,
    ]
  }
  const [name = '', prefix] = parts.toReversed()
  const inPrefix = prefix === undefined ? [] : prefix === '' ? ['must be non-empty'] : faults(prefix, NAMES.subdomain)
  const inName = [...(name === '' ? ['must be non-empty'] : []), ...faults(name, NAME_PART)]
  return [...inPrefix.map((fault) => `prefix part ${fault}`), ...inName.map((fault) => `name part ${fault}`)]
}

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
