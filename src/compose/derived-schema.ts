import { listAt, mapAt, stringAt, valueAt } from '../go/path.ts'
import { compact, isNumeric, type ValueMap } from '../go/value.ts'
import {
  keyedListOf,
  objectOf,
  propertiesOf,
  STRING,
  STRING_MAP,
  STRING_SET,
  strings,
  type Schema,
} from '../kube/schema/schema.ts'
import type { Version } from './control.ts'

// The schemas of the CRDs that Crossplane derives from an XRD.

export type Layout = 'claim' | 'LegacyCluster' | 'Cluster' | 'Namespaced'

type Fields = Readonly<Record<string, Schema>>

const MAX_NAME_LENGTH = 63n

function reference(...names: string[]): Schema {
  return objectOf(strings(...names), ...names)
}

function choice(values: string[], fallback?: string): Schema {
  return compact({ type: 'string', enum: values, default: fallback })
}

const SELECTOR = objectOf({ matchLabels: STRING_MAP }, 'matchLabels')
const SELECTION: Fields = {
  compositionRef: reference('name'),
  compositionSelector: SELECTOR,
  compositionRevisionRef: reference('name'),
  compositionRevisionSelector: SELECTOR,
}
const UPDATE_POLICIES = ['Automatic', 'Manual']
const PUBLISH_DETAILS = objectOf(
  {
    name: STRING,
    configRef: { ...objectOf(strings('name')), default: { name: 'default' } },
    metadata: objectOf({ labels: STRING_MAP, annotations: STRING_MAP, type: STRING }),
  },
  'name',
)
const CONDITION = objectOf(
  { ...strings('lastTransitionTime', 'message', 'reason', 'status', 'type'), observedGeneration: { type: 'integer' } },
  'lastTransitionTime',
  'reason',
  'status',
  'type',
)
const STATUS: Fields = { conditions: keyedListOf(CONDITION, 'type') }
const LEGACY_STATUS: Fields = {
  ...STATUS,
  connectionDetails: objectOf(strings('lastPublishedTime')),
  claimConditionTypes: STRING_SET,
}

function specFields(xrd: ValueMap, layout: Layout, crossplane: Version): Fields {
  const publishing: Fields = crossplane === 'v1' ? { publishConnectionDetailsTo: PUBLISH_DETAILS } : {}
  if (layout === 'claim') {
    return {
      ...SELECTION,
      ...publishing,
      compositionUpdatePolicy: choice(UPDATE_POLICIES),
      compositeDeletePolicy: choice(
        ['Background', 'Foreground'],
        stringAt(xrd, 'spec', 'defaultCompositeDeletePolicy'),
      ),
      resourceRef: reference('apiVersion', 'kind', 'name'),
      writeConnectionSecretToRef: reference('name'),
    }
  }
  const namespace = crossplane === 'v1' || layout === 'Namespaced' ? [] : ['namespace']
  const common: Fields = {
    ...SELECTION,
    compositionUpdatePolicy: choice(UPDATE_POLICIES, stringAt(xrd, 'spec', 'defaultCompositionUpdatePolicy')),
    resourceRefs: {
      type: 'array',
      items: objectOf(strings('apiVersion', 'kind', 'name', ...namespace), 'apiVersion', 'kind'),
    },
  }
  if (layout !== 'LegacyCluster') return { crossplane: objectOf(common) }
  return {
    ...common,
    ...publishing,
    claimRef: reference('apiVersion', 'kind', 'namespace', 'name'),
    writeConnectionSecretToRef: reference('name', 'namespace'),
  }
}

/** Crossplane takes only some keywords of `spec` and `status`, and its own fields win. */
function section(written: Schema | undefined, own: Fields, ...extraKeywords: string[]): Schema {
  const keywords = ['required', 'oneOf', 'x-kubernetes-validations', ...extraKeywords]
  const taken = compact(Object.fromEntries(keywords.map((keyword) => [keyword, written?.[keyword]])))
  return { ...taken, type: 'object', properties: { ...propertiesOf(written), ...own } }
}

/** The schema of an XR or a claim, from one version's `openAPIV3Schema` in its XRD. */
export function derivedSchema(xrd: ValueMap, written: Schema, layout: Layout, crossplane: Version): Schema {
  const limit = valueAt(written, ['properties', 'metadata', 'properties', 'name', 'maxLength'])
  const maxLength = isNumeric(limit) && limit < MAX_NAME_LENGTH ? limit : MAX_NAME_LENGTH
  const status = layout === 'claim' || layout === 'LegacyCluster' ? LEGACY_STATUS : STATUS
  const fields = {
    ...strings('apiVersion', 'kind'),
    metadata: objectOf({ name: { type: 'string', maxLength } }),
    spec: section(
      mapAt(written, 'properties', 'spec'),
      specFields(xrd, layout, crossplane),
      'x-kubernetes-preserve-unknown-fields',
    ),
    status: section(mapAt(written, 'properties', 'status'), status),
  }
  const rules = crossplane === 'v2' ? listAt(written, 'x-kubernetes-validations') : []
  return { ...objectOf(fields, 'spec'), 'x-kubernetes-validations': rules }
}
