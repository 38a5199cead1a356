import type { DraftMap } from '../../go/value.ts'
import { FLAG, listOf, objectOf, STRING, STRING_MAP, strings, type Schema } from '../../kube/schema/schema.ts'
import { plain, type Described, type Notes } from './notes.ts'
import { INTEGER, mapOf, OPEN } from './object.ts'

const NUMBER: Schema = { type: 'number' }
const STRINGS = listOf(STRING)

/** The schema of a schema, which holds itself. */
function openApiSchema(): Schema {
  const keywords: DraftMap = {}
  const schema: Schema = { type: 'object', properties: keywords }
  const rule = { ...strings('rule', 'message', 'messageExpression', 'reason', 'fieldPath'), optionalOldSelf: FLAG }
  Object.assign(keywords, {
    ...strings('type', 'description'),
    properties: mapOf(schema),
    required: STRINGS,
    default: {},
    enum: listOf({}),
    items: schema,
    // It may be a boolean too.
    additionalProperties: { properties: keywords },
    ...strings('pattern', 'format', 'title'),
    ...Object.fromEntries(['minimum', 'maximum', 'multipleOf'].map((name) => [name, NUMBER])),
    ...Object.fromEntries(
      ['Length', 'Items', 'Properties'].flatMap((of) => ['min', 'max'].map((bound) => [bound + of, INTEGER])),
    ),
    ...Object.fromEntries(
      ['exclusiveMinimum', 'exclusiveMaximum', 'nullable', 'uniqueItems'].map((key) => [key, FLAG]),
    ),
    ...Object.fromEntries(['oneOf', 'anyOf', 'allOf'].map((name) => [name, listOf(schema)])),
    not: schema,
    example: {},
    externalDocs: OPEN,
    'x-kubernetes-preserve-unknown-fields': FLAG,
    'x-kubernetes-validations': listOf(objectOf(rule, 'rule')),
    'x-kubernetes-int-or-string': FLAG,
    'x-kubernetes-embedded-resource': FLAG,
    'x-kubernetes-list-type': STRING,
    'x-kubernetes-list-map-keys': STRINGS,
    'x-kubernetes-map-type': STRING,
  })
  return schema
}

const KEYWORDS: Notes = {
  openAPIV3Schema: 'The fields under spec and status. Crossplane adds its own.',
  type: {
    about: 'The type of the value.',
    choices: plain('string', 'integer', 'number', 'boolean', 'object', 'array'),
  },
  description: 'Shown by kubectl explain, and here on hover.',
  properties: 'The fields of an object. The API server drops any other.',
  required: { about: 'The fields that must be set.', names: 'property' },
  default: 'Filled in when the field is absent, but only if its parent is there.',
  enum: 'The only values allowed.',
  items: 'The schema of each item of an array.',
  additionalProperties: 'The schema of each value of a map whose keys are free.',
  pattern: 'An RE2 expression that a string must match.',
  format: 'A known form of string or number, such as date-time, cidr or int64.',
  title: 'A short name, for documentation.',
  minimum: 'The least number allowed.',
  maximum: 'The greatest number allowed.',
  multipleOf: 'A number must be a multiple of this.',
  exclusiveMinimum: 'Refuses minimum itself.',
  exclusiveMaximum: 'Refuses maximum itself.',
  minLength: 'The fewest characters.',
  maxLength: 'The most characters.',
  minItems: 'The fewest items.',
  maxItems: 'The most items.',
  minProperties: 'The fewest keys.',
  maxProperties: 'The most keys.',
  nullable: 'Keeps a null, which is otherwise dropped or defaulted.',
  uniqueItems: 'Kubernetes refuses true. Write x-kubernetes-list-type: set.',
  oneOf: 'Exactly one of these must hold.',
  anyOf: 'At least one of these must hold.',
  allOf: 'All of these must hold.',
  not: 'This must not hold.',
  example: 'A sample value, for documentation.',
  externalDocs: 'A link, for documentation.',
  'x-kubernetes-preserve-unknown-fields': 'Keeps the fields that properties does not declare.',
  'x-kubernetes-validations': 'CEL rules that the value must pass.',
  rule: 'CEL over self, and over oldSelf in an update.',
  message: 'What a refusal says.',
  messageExpression: 'CEL that makes the message.',
  reason: {
    about: 'The reason that a refusal gives.',
    choices: plain('FieldValueInvalid', 'FieldValueForbidden', 'FieldValueRequired', 'FieldValueDuplicate'),
  },
  fieldPath: 'The field that a refusal names, such as .size.',
  optionalOldSelf: 'Runs the rule on creation too, with oldSelf as an optional.',
  'x-kubernetes-int-or-string': 'Takes a whole number or a string.',
  'x-kubernetes-embedded-resource': 'The value is a whole object, with apiVersion, kind and metadata.',
  'x-kubernetes-list-type': {
    about: 'How server-side apply merges the list.',
    choices: { atomic: 'It is replaced whole.', set: 'By value.', map: 'By x-kubernetes-list-map-keys.' },
  },
  'x-kubernetes-list-map-keys': 'The fields that tell the items apart.',
  'x-kubernetes-map-type': {
    about: 'How server-side apply merges the map.',
    choices: { granular: 'Key by key.', atomic: 'It is replaced whole.' },
  },
}

const NAMES = objectOf(
  { ...strings('kind', 'plural', 'singular', 'listKind'), shortNames: STRINGS, categories: STRINGS },
  'kind',
  'plural',
)
const NAMED = objectOf({ name: STRING }, 'name')
const COLUMN = objectOf(
  { ...strings('name', 'type', 'jsonPath', 'description', 'format'), priority: INTEGER },
  'name',
  'type',
  'jsonPath',
)

const VERSION = objectOf(
  {
    name: STRING,
    served: FLAG,
    referenceable: FLAG,
    schema: objectOf({ openAPIV3Schema: openApiSchema() }),
    additionalPrinterColumns: listOf(COLUMN),
    subresources: OPEN,
    deprecated: FLAG,
    deprecationWarning: STRING,
  },
  'name',
  'served',
  'referenceable',
)

const SPEC = objectOf(
  {
    ...strings('group', 'scope'),
    names: NAMES,
    claimNames: NAMES,
    versions: listOf(VERSION),
    connectionSecretKeys: STRINGS,
    defaultCompositionRef: NAMED,
    enforcedCompositionRef: NAMED,
    ...strings('defaultCompositionUpdatePolicy', 'defaultCompositeDeletePolicy'),
    metadata: objectOf({ labels: STRING_MAP, annotations: STRING_MAP }),
    conversion: OPEN,
  },
  'group',
  'names',
  'versions',
)

export const XRD_KIND: Described = {
  schema: objectOf({ spec: SPEC, status: OPEN }),
  notes: {
    ...KEYWORDS,
    spec: 'The API of an XR.',
    status: 'What Crossplane reports of the definition.',
    group: 'The API group of the XR. The XRD must be named after the plural and the group.',
    scope: {
      about: 'Where XRs live.',
      choices: {
        Namespaced: 'In a namespace, as do their resources. This is the default in v2.',
        Cluster: 'Outside any namespace, with no claims.',
        LegacyCluster: 'As in Crossplane 1: outside any namespace, with claims and connection Secrets.',
      },
    },
    names: 'What the XR is called.',
    claimNames: 'What its claim is called. Only a LegacyCluster XR can have one.',
    'names.kind': 'The kind of the XR.',
    'claimNames.kind': 'The kind of the claim. It must differ from the XR’s.',
    plural: 'The plural, in lower case.',
    singular: 'The singular, in lower case.',
    listKind: 'The kind of a list of them.',
    shortNames: 'Abbreviations for kubectl.',
    categories: 'Groups for kubectl get.',
    versions: 'The versions of the API.',
    'versions.name': 'Such as v1alpha1.',
    served: 'Whether the API server offers this version.',
    referenceable: 'Whether Compositions name this version. Exactly one must be.',
    schema: 'The fields of this version.',
    subresources: 'Subresources of the XR, such as scale.',
    deprecated: 'Warns whoever uses this version.',
    deprecationWarning: 'The text of that warning.',
    additionalPrinterColumns: 'More columns for kubectl get.',
    'additionalPrinterColumns.name': 'The heading.',
    'additionalPrinterColumns.type': {
      about: 'The type of the column.',
      choices: plain('string', 'integer', 'number', 'boolean', 'date'),
    },
    jsonPath: 'The field to show, such as .status.id.',
    priority: 'Above 0, the column shows only with -o wide.',
    connectionSecretKeys: 'The only keys that reach the XR’s connection Secret. Without it, all do.',
    defaultCompositionRef: 'The Composition of an XR that chooses none.',
    'defaultCompositionRef.name': { about: 'The name of a Composition.', names: 'composition' },
    enforcedCompositionRef: 'The Composition of every XR, whatever it chooses.',
    'enforcedCompositionRef.name': { about: 'The name of a Composition.', names: 'composition' },
    defaultCompositionUpdatePolicy: {
      about: 'Whether XRs follow new revisions of their Composition.',
      choices: plain('Automatic', 'Manual'),
    },
    defaultCompositeDeletePolicy: {
      about: 'How a claim deletes its XR.',
      choices: plain('Background', 'Foreground'),
    },
    'spec.metadata': 'Labels and annotations for the CRDs that Crossplane makes.',
    conversion: 'How objects are converted between versions.',
  },
}

/** For the fields that Crossplane adds to an XR or a claim. */
export const MACHINERY_NOTES: Notes = {
  'spec.crossplane': 'Crossplane’s own settings.',
  compositionRef: 'Chooses the Composition by name.',
  'compositionRef.name': { about: 'The name of a Composition.', names: 'composition' },
  compositionSelector: 'Chooses the Composition by labels.',
  compositionRevisionRef: 'Pins one revision of the Composition.',
  compositionRevisionSelector: 'Chooses among revisions by labels.',
  compositionUpdatePolicy: 'Whether the XR follows new revisions of its Composition.',
  compositeDeletePolicy: 'How deleting the claim deletes its XR.',
  'spec.claimRef': 'The claim that made this XR. Crossplane sets it.',
  'spec.resourceRef': 'The XR of this claim. Crossplane sets it.',
  resourceRefs: 'The composed resources. Crossplane sets it.',
  'spec.writeConnectionSecretToRef': 'The Secret that gets the connection details.',
}
