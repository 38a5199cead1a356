import { COMPOSITION } from '../../compose/native/crd.ts'
import { withValueAt } from '../../go/path.ts'
import { listOf, objectOf, STRING, STRING_MAP, strings, type Schema } from '../../kube/schema/schema.ts'
import type { Described } from './notes.ts'
import { PATCH_NOTES } from './patches.ts'

/** Crossplane 2 adds this to a step. */
const REQUIREMENTS: Schema = objectOf({
  requiredResources: listOf(
    objectOf(
      { ...strings('requirementName', 'apiVersion', 'kind', 'name', 'namespace'), matchLabels: STRING_MAP },
      'requirementName',
      'apiVersion',
      'kind',
    ),
  ),
  requiredSchemas: listOf(objectOf({ requirementName: STRING, apiVersion: STRING, kind: STRING })),
})

const STEP_FIELDS = ['properties', 'spec', 'properties', 'pipeline', 'items', 'properties']

export const COMPOSITION_KIND: Described = {
  schema: withValueAt(COMPOSITION, [...STEP_FIELDS, 'requirements'], REQUIREMENTS),
  notes: {
    ...PATCH_NOTES,
    spec: 'How an XR becomes resources.',
    compositeTypeRef: 'The kind of XR that this Composition serves.',
    'compositeTypeRef.apiVersion': 'The XRD’s group and its referenceable version.',
    'compositeTypeRef.kind': 'The kind of the XR, not of its claim.',
    mode: {
      about: 'How resources are composed.',
      choices: {
        Pipeline: 'By the functions in pipeline. Crossplane 2 has no other mode.',
        Resources: 'By the bases and patches in resources. Crossplane 1 only, and its default.',
      },
    },
    pipeline: 'Functions to call in order. Each gets what those before it desired.',
    step: 'A name for the step, unique in the pipeline.',
    functionRef: 'The function to call.',
    'functionRef.name': { about: 'The name of a Function object.', names: 'function' },
    input: { about: 'The function’s own settings.', holds: 'input' },
    credentials: 'Secrets to hand to the function.',
    'credentials.name': 'The name under which the function finds it.',
    'credentials.source': {
      about: 'Where the data comes from.',
      choices: { Secret: 'The Secret in secretRef.', None: 'Nowhere.' },
    },
    secretRef: 'The Secret to read.',
    'secretRef.name': { about: 'The name of the Secret.', names: 'secret' },
    'secretRef.namespace': 'The namespace of the Secret.',
    requirements: 'What Crossplane 2 fetches before the function’s first call.',
    requiredResources: 'Objects to fetch, by name or by labels.',
    requiredSchemas: 'Kinds whose OpenAPI schemas the function gets. Patchbay does not answer these.',
    requirementName: 'The key under which the function finds the answer.',
    'requiredResources.name': { about: 'The name of the one object to fetch.', names: 'object' },
    'requiredResources.namespace': 'The namespace to look in.',
    matchLabels: 'Fetches every object that has all these labels.',
    writeConnectionSecretsToNamespace: 'Where the connection Secret of an XR goes, unless the XR says.',
    publishConnectionDetailsWithStoreConfigRef: 'An external secret store. Crossplane 2 dropped these.',
    'publishConnectionDetailsWithStoreConfigRef.name': 'The name of a StoreConfig.',
  },
}
