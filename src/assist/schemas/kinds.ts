import { META_API_VERSION } from '../../compose/functions/go-templating/special-kinds.ts'
import { FLAG, listOf, objectOf, STRING, STRING_MAP, strings, type Schema } from '../../kube/schema/schema.ts'
import type { TypeRef } from '../../trace/place.ts'
import { COMPOSITION_KIND } from './composition.ts'
import { XRD_KIND } from './definition.ts'
import { looseManagedKind } from './managed.ts'
import { CONDITION_STATUSES, TARGET, type Described, type Notes } from './notes.ts'
import { INTEGER, mapOf, OPEN } from './object.ts'
import { FUNCTION_OUTPUT_KIND, SCENARIO_KIND } from './patchbay.ts'

/** A kind that needs no definition or catalogue. Without a schema, it has the one that the API server knows. */
interface FixedKind extends TypeRef, Partial<Described> {
  readonly about: string
}

function fixed(apiVersion: string, kind: string, about: string, described?: Described): FixedKind {
  return { apiVersion, kind, about, ...described }
}

function withFields(fields: Record<string, Schema>, notes: Notes): Described {
  return { schema: objectOf(fields), notes }
}

/** Only the fields that matter here are listed. */
function withSomeSpec(fields: Record<string, Schema>, notes: Notes): Described {
  return withFields({ spec: { ...objectOf(fields), ...OPEN }, status: OPEN }, notes)
}

function kubernetesObject(apiVersion: string): FixedKind {
  const fields = { manifest: OPEN }
  const notes: Notes = {
    'forProvider.manifest': { about: 'The object to keep in the target cluster.', holds: 'object' },
    'atProvider.manifest': { about: 'The object as it stands there.', holds: 'object' },
  }
  return fixed(
    apiVersion,
    'Object',
    'Any Kubernetes object, through provider-kubernetes.',
    looseManagedKind(apiVersion, fields, fields, notes),
  )
}

function helmRelease(apiVersion: string): FixedKind {
  const chart = { ...objectOf(strings('name', 'repository', 'version', 'url')), ...OPEN }
  const fields = {
    chart,
    namespace: STRING,
    values: OPEN,
    set: listOf({ ...objectOf(strings('name', 'value')), ...OPEN }),
    wait: FLAG,
  }
  const notes: Notes = {
    chart: 'The chart to install.',
    'forProvider.namespace': 'The namespace to install it in.',
    values: 'The chart’s values.',
    set: 'Single values, as with helm --set.',
    wait: 'Waits for the release to become ready.',
  }
  return fixed(
    apiVersion,
    'Release',
    'A Helm release, through provider-helm.',
    looseManagedKind(apiVersion, fields, { state: STRING, revision: INTEGER }, notes),
  )
}

const EXTENSIONS = 'apiextensions.crossplane.io'

/** What a workspace is made of. */
export const DOCUMENT_KINDS: readonly FixedKind[] = [
  fixed(`${EXTENSIONS}/v1`, 'Composition', 'Says which resources an XR becomes.', COMPOSITION_KIND),
  ...['v2', 'v1'].map((version) =>
    fixed(`${EXTENSIONS}/${version}`, 'CompositeResourceDefinition', 'Defines a kind of XR.', XRD_KIND),
  ),
  fixed(
    'pkg.crossplane.io/v1',
    'Function',
    'Installs a composition function.',
    withSomeSpec(
      { package: STRING },
      { package: 'The image. Patchbay knows a function by the last part of its path.' },
    ),
  ),
  fixed('patchbay/v1', 'Scenario', 'The settings and events of a simulation.', SCENARIO_KIND),
  fixed('patchbay/v1', 'FunctionOutput', 'The output of a step that Patchbay cannot run.', FUNCTION_OUTPUT_KIND),
]

/** What may be pasted, and composed too. */
export const COMMON_KINDS: readonly FixedKind[] = [
  fixed(
    `${EXTENSIONS}/v1beta1`,
    'EnvironmentConfig',
    'Data that Compositions share.',
    withFields({ data: OPEN }, { data: 'Merged into the environment.' }),
  ),
  fixed('v1', 'ConfigMap', 'Strings by key.'),
  fixed('v1', 'Secret', 'Secret values by key.'),
  fixed('v1', 'Namespace', 'A scope for names.'),
  ...['kubernetes.m.crossplane.io/v1alpha1', 'kubernetes.crossplane.io/v1alpha2'].map(kubernetesObject),
  ...['helm.m.crossplane.io/v1beta1', 'helm.crossplane.io/v1beta1'].map(helmRelease),
]

/** The documents by which a template speaks to function-go-templating. */
export const TEMPLATE_KINDS: readonly FixedKind[] = [
  fixed(
    META_API_VERSION,
    'CompositeConnectionDetails',
    'Sets the connection details of the XR.',
    withFields({ data: STRING_MAP }, { data: 'Values in base64, by key.' }),
  ),
  fixed(
    META_API_VERSION,
    'ClaimConditions',
    'Sets conditions on the XR and its claim.',
    withFields(
      { conditions: listOf(objectOf(strings('type', 'status', 'reason', 'message', 'target'))) },
      { status: { about: 'Whether the condition holds, as a string.', choices: CONDITION_STATUSES }, target: TARGET },
    ),
  ),
  fixed(
    META_API_VERSION,
    'Context',
    'Passes data to later steps.',
    withFields({ data: OPEN }, { data: 'Merged into the context.' }),
  ),
  fixed(
    META_API_VERSION,
    'ExtraResources',
    'Asks Crossplane for objects. The template then runs again with them.',
    withFields(
      {
        requirements: mapOf(
          objectOf({ ...strings('apiVersion', 'kind', 'matchName', 'namespace'), matchLabels: STRING_MAP }),
        ),
      },
      {
        requirements: 'What to fetch, by the key that getExtraResources takes.',
        matchName: { about: 'The name of the one object to fetch.', names: 'object' },
        matchLabels: 'Fetches every object that has all these labels.',
      },
    ),
  ),
]
