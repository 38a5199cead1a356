import type { Value } from '../../go/value.ts'
import { FLAG, keyedListOf, listOf, objectOf, STRING, type Schema } from '../../kube/schema/schema.ts'
import { CONVERT_FORMATS, CONVERT_TYPES } from '../patches/transforms/convert.ts'

// The shape of a Composition in Crossplane 1.20. The order of each enum shows in the API server's messages.

const INT64: Schema = { type: 'integer', format: 'int64' }
const ANY: Schema = { 'x-kubernetes-preserve-unknown-fields': true }
const EMBEDDED: Schema = { ...ANY, type: 'object', 'x-kubernetes-embedded-resource': true }

function oneOf(...choices: string[]): Schema {
  return { ...STRING, enum: choices }
}

function withDefault(schema: Schema, value: Value): Schema {
  return { ...schema, default: value }
}

function firstOf(...choices: [string, ...string[]]): Schema {
  return withDefault(oneOf(...choices), choices[0])
}

const PATTERN = objectOf(
  { type: firstOf('literal', 'regexp'), literal: STRING, regexp: STRING, result: ANY },
  'result',
  'type',
)

const STRING_TRANSFORM = objectOf({
  type: firstOf('Format', 'Convert', 'TrimPrefix', 'TrimSuffix', 'Regexp', 'Join'),
  fmt: STRING,
  convert: oneOf(
    'ToUpper',
    'ToLower',
    'ToBase64',
    'FromBase64',
    'ToJson',
    'ToSha1',
    'ToSha256',
    'ToSha512',
    'ToAdler32',
  ),
  trim: STRING,
  regexp: objectOf({ match: STRING, group: { type: 'integer' } }, 'match'),
  join: objectOf({ separator: STRING }, 'separator'),
})

const TRANSFORM = objectOf(
  {
    type: oneOf('map', 'match', 'math', 'string', 'convert'),
    map: { type: 'object', additionalProperties: ANY },
    match: objectOf({ patterns: listOf(PATTERN), fallbackTo: firstOf('Value', 'Input'), fallbackValue: ANY }),
    math: objectOf({
      type: firstOf('Multiply', 'ClampMin', 'ClampMax'),
      multiply: INT64,
      clampMin: INT64,
      clampMax: INT64,
    }),
    string: STRING_TRANSFORM,
    convert: objectOf({ toType: oneOf(...CONVERT_TYPES), format: oneOf(...CONVERT_FORMATS) }, 'toType'),
  },
  'type',
)

const COMBINE = objectOf(
  {
    strategy: oneOf('string'),
    string: objectOf({ fmt: STRING }, 'fmt'),
    variables: { ...listOf(objectOf({ fromFieldPath: STRING }, 'fromFieldPath')), minItems: 1n },
  },
  'strategy',
  'variables',
)

export const PATCH = objectOf({
  type: firstOf(
    'FromCompositeFieldPath',
    'PatchSet',
    'ToCompositeFieldPath',
    'CombineFromComposite',
    'CombineToComposite',
  ),
  fromFieldPath: STRING,
  toFieldPath: STRING,
  combine: COMBINE,
  patchSetName: STRING,
  transforms: listOf(TRANSFORM),
  policy: objectOf({
    fromFieldPath: oneOf('Optional', 'Required'),
    mergeOptions: objectOf({ keepMapValues: FLAG, appendSlice: FLAG }),
  }),
})

const READINESS_CHECK = objectOf(
  {
    type: oneOf('MatchString', 'MatchInteger', 'NonEmpty', 'MatchCondition', 'MatchTrue', 'MatchFalse', 'None'),
    fieldPath: STRING,
    matchString: STRING,
    matchInteger: INT64,
    matchCondition: objectOf(
      { type: withDefault(STRING, 'Ready'), status: withDefault(STRING, 'True') },
      'status',
      'type',
    ),
  },
  'type',
)

const CONNECTION_DETAIL = objectOf({
  type: oneOf('FromConnectionSecretKey', 'FromFieldPath', 'FromValue'),
  name: STRING,
  fromConnectionSecretKey: STRING,
  fromFieldPath: STRING,
  value: STRING,
})

const RESOURCE = objectOf(
  {
    name: STRING,
    base: EMBEDDED,
    patches: listOf(PATCH),
    connectionDetails: listOf(CONNECTION_DETAIL),
    // The CRD defaults this to a check of the Ready condition, which is also what having no checks means.
    readinessChecks: listOf(READINESS_CHECK),
  },
  'base',
)

const CREDENTIALS = objectOf(
  {
    name: STRING,
    source: oneOf('None', 'Secret'),
    secretRef: objectOf({ name: STRING, namespace: STRING }, 'name', 'namespace'),
  },
  'name',
  'source',
)

const STEP = objectOf(
  {
    step: STRING,
    functionRef: objectOf({ name: STRING }, 'name'),
    input: EMBEDDED,
    credentials: keyedListOf(CREDENTIALS, 'name'),
  },
  'functionRef',
  'step',
)

const SPEC = objectOf(
  {
    compositeTypeRef: objectOf({ apiVersion: STRING, kind: STRING }, 'apiVersion', 'kind'),
    mode: firstOf('Resources', 'Pipeline'),
    patchSets: listOf(objectOf({ name: STRING, patches: listOf(PATCH) }, 'name', 'patches')),
    resources: listOf(RESOURCE),
    pipeline: keyedListOf(STEP, 'step'),
    writeConnectionSecretsToNamespace: STRING,
    publishConnectionDetailsWithStoreConfigRef: withDefault(objectOf({ name: STRING }, 'name'), { name: 'default' }),
  },
  'compositeTypeRef',
)

export const COMPOSITION = objectOf({ apiVersion: STRING, kind: STRING, metadata: { type: 'object' }, spec: SPEC })
