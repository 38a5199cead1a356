import { encodeBase64, readBase64 } from '../../go/base64.ts'
import { byteLength } from '../../go/bytes.ts'
import { mapAt, stringAt } from '../../go/path.ts'
import { isMap, jsonEqual, type ValueMap } from '../../go/value.ts'
import { annotation, type KubeObject } from '../../kube/object.ts'
import { tooLong } from '../../kube/schema/keywords.ts'
import { configKeyFaults } from '../../kube/schema/names.ts'
import { invalid, problem } from '../../kube/schema/problem.ts'
import { FLAG, objectOf, STRING, STRING_MAP } from '../../kube/schema/schema.ts'
import type { Problem } from '../../trace/kinds/cluster.ts'
import type { Kind } from './kind.ts'

// ConfigMaps and Secrets, as Kubernetes' Go types decode and check them.

const MAX_BYTES = 1_048_576
const ACCOUNT_NAME = 'kubernetes.io/service-account.name'

/** By a Secret's type. */
const REQUIRED_KEYS = new Map([
  ['kubernetes.io/tls', ['tls.crt', 'tls.key']],
  ['kubernetes.io/basic-auth', ['username', 'password']],
  ['kubernetes.io/ssh-auth', ['ssh-privatekey']],
  ['kubernetes.io/dockercfg', ['.dockercfg']],
  ['kubernetes.io/dockerconfigjson', ['.dockerconfigjson']],
])

/** A null is the empty string. What is no string stays, for admission to refuse. */
function converted(object: KubeObject, field: string, convert: (text: string) => string): ValueMap {
  const entries = Object.entries(mapAt(object, field) ?? {})
  return Object.fromEntries(
    entries.map(([key, value]) => [key, typeof value === 'string' ? convert(value) : (value ?? '')]),
  )
}

function reencode(text: string): string {
  const { bytes, illegalAt } = readBase64(text)
  return illegalAt === undefined ? encodeBase64(bytes) : text
}

/** Go's own types leave out a map that is empty. */
function withoutEmptyMaps(object: KubeObject): KubeObject {
  const entries = Object.entries(object)
  return Object.fromEntries(
    entries.filter(([, value]) => value !== null && (!isMap(value) || Object.keys(value).length > 0)),
  )
}

function keysOf(object: KubeObject, field: string): string[] {
  return Object.keys(mapAt(object, field) ?? {})
}

/** The keys of the `fields` that hold data, and what `immutable` forbids. */
function dataProblems(object: KubeObject, old: KubeObject | undefined, fields: readonly string[]): Problem[] {
  const frozen =
    old?.immutable === true ? ['immutable', ...fields].filter((field) => !jsonEqual(object[field], old[field])) : []
  return [
    ...frozen.map((field) => problem('invalid', [field], 'Forbidden: field is immutable when `immutable` is set')),
    ...fields.flatMap((field) =>
      keysOf(object, field).flatMap((key) =>
        configKeyFaults(key).map((fault) => invalid([field, key], key, fault, `${field}[${key}]`)),
      ),
    ),
  ]
}

function bytesIn(object: KubeObject, field: string, size: (text: string) => number): number {
  return keysOf(object, field).reduce((sum, key) => sum + size(stringAt(object, field, key) ?? ''), 0)
}

const decodedSize = (text: string): number => readBase64(text).bytes.length

function checkConfigMap(object: KubeObject, old: KubeObject | undefined): Problem[] {
  const binary = new Set(keysOf(object, 'binaryData'))
  const twice = keysOf(object, 'data').filter((key) => binary.has(key))
  const bytes = bytesIn(object, 'data', byteLength) + bytesIn(object, 'binaryData', decodedSize)
  return [
    ...dataProblems(object, old, ['data', 'binaryData']),
    ...twice.map((key) => invalid(['data', key], key, 'duplicate of key present in binaryData', `data[${key}]`)),
    ...(bytes > MAX_BYTES ? [tooLong(['data'], MAX_BYTES, '[]')] : []),
  ]
}

function checkSecret(object: KubeObject, old: KubeObject | undefined): Problem[] {
  const type = stringAt(object, 'type') ?? ''
  const missing = REQUIRED_KEYS.get(type)?.filter((key) => stringAt(object, 'data', key) === undefined) ?? []
  // Either of its two keys will do.
  const excused = type === 'kubernetes.io/basic-auth' && missing.length === 1
  const lacksAccount = type === 'kubernetes.io/service-account-token' && !annotation(object, ACCOUNT_NAME)
  return [
    ...(old !== undefined && type !== old.type ? [invalid(['type'], type, 'field is immutable')] : []),
    ...dataProblems(object, old, ['data']),
    ...(bytesIn(object, 'data', decodedSize) > MAX_BYTES ? [tooLong(['data'], MAX_BYTES)] : []),
    ...(excused ? [] : missing.map((key) => problem('required', ['data', key], 'Required value', `data[${key}]`))),
    ...(lacksAccount
      ? [
          problem(
            'required',
            ['metadata', 'annotations', ACCOUNT_NAME],
            'Required value',
            `metadata.annotations[${ACCOUNT_NAME}]`,
          ),
        ]
      : []),
  ]
}

export const CONFIG_MAP: Partial<Kind> = {
  schema: objectOf({ data: STRING_MAP, binaryData: STRING_MAP, immutable: FLAG }),
  bytesField: 'binaryData',
  convert: (object) =>
    withoutEmptyMaps({
      ...object,
      data: converted(object, 'data', String),
      binaryData: converted(object, 'binaryData', reencode),
    }),
  check: checkConfigMap,
}

export const SECRET: Partial<Kind> = {
  schema: objectOf({ data: STRING_MAP, stringData: STRING_MAP, type: STRING, immutable: FLAG }),
  bytesField: 'data',
  convert: (object) =>
    withoutEmptyMaps({
      ...object,
      data: { ...converted(object, 'data', reencode), ...converted(object, 'stringData', encodeBase64) },
      stringData: null,
      type: stringAt(object, 'type') || 'Opaque',
    }),
  check: checkSecret,
}
