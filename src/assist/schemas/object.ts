import { listOf, objectOf, propertiesOf, STRING, STRING_MAP, strings, type Schema } from '../../kube/schema/schema.ts'
import { CONDITION_STATUSES, type Described, type Notes } from './notes.ts'

export const INTEGER: Schema = { type: 'integer' }
export const OPEN: Schema = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true }

export function mapOf(values: Schema): Schema {
  return { type: 'object', additionalProperties: values }
}

export const CONDITIONS = listOf(objectOf(strings('type', 'status', 'reason', 'message', 'lastTransitionTime')))

/** It is open: the API server's own fields are valid too, though nobody types them. */
const METADATA: Schema = {
  ...objectOf({ ...strings('name', 'namespace'), labels: STRING_MAP, annotations: STRING_MAP, generateName: STRING }),
  ...OPEN,
}

const NOTES: Notes = {
  apiVersion: 'The API group and version of the kind.',
  kind: 'The kind of object.',
  metadata: 'The name, labels and annotations of the object.',
  'metadata.name': 'Unique among the objects of its kind in its namespace.',
  'metadata.namespace': 'Only for a namespaced kind.',
  'metadata.labels': 'Strings by which selectors find the object.',
  'metadata.annotations': 'Strings for tools. crossplane.io/external-name names the object in the cloud.',
  'metadata.generateName': 'The start of a name that is made up when there is none.',
  'status.conditions': 'What the controllers report. Ready and Synced are the usual types.',
  'status.conditions.status': { about: 'Whether the condition holds.', choices: CONDITION_STATUSES },
}

/** Adds the fields that every Kubernetes object has. */
export function asObject({ schema, notes }: Described): Described {
  const { metadata: _own, ...fields } = propertiesOf(schema) ?? {}
  return {
    schema: {
      ...schema,
      type: 'object',
      properties: { ...strings('apiVersion', 'kind'), metadata: METADATA, ...fields },
    },
    notes: { ...NOTES, ...notes },
  }
}

/** An object of a kind that nothing describes. */
export const UNKNOWN_KIND: Described = { schema: { ...objectOf({ spec: OPEN, status: OPEN }), ...OPEN }, notes: {} }
