import type { Version } from '../../compose/control.ts'
import { isLegacyXrd } from '../../compose/definition.ts'
import { derivedSchema, type Layout } from '../../compose/derived-schema.ts'
import { listAt, mapAt, stringAt, valueAt } from '../../go/path.ts'
import { applySchemaOf } from '../../kube/apply/shape.ts'
import type { KubeObject } from '../../kube/object.ts'
import { applyDefaults } from '../../kube/schema/defaults.ts'
import type { NameRule } from '../../kube/schema/names.ts'
import { objectOf, type Schema } from '../../kube/schema/schema.ts'
import type { Problem } from '../../trace/kinds/cluster.ts'
import { groupOf, versionOf, type TypeRef } from '../../trace/place.ts'
import type { SourceNode } from '../../trace/source.ts'
import type { Document } from '../../workspace/workspace.ts'
import { builtinKind } from './builtin-kinds.ts'

/** How the API server treats one version of a kind. */
export interface Kind {
  /** False for a version that the kind's definition does not serve. */
  readonly served: boolean
  /** Undefined when nothing says. Each object's own namespace then decides. */
  readonly namespaced: boolean | undefined
  readonly hasStatus: boolean
  readonly hasGeneration: boolean
  readonly names: NameRule
  /** Without one, nothing is pruned, defaulted or validated outside `metadata`. */
  readonly schema: Schema | undefined
  readonly applySchema: Schema
  readonly definedBy?: 'XRD' | 'CRD'
  /** The `openAPIV3Schema` that `schema` came from. */
  readonly source?: SourceNode
  /** The API version in which objects are stored, when all versions differ only by name. */
  readonly storedAs?: string | undefined
  /** What decoding into a built-in Go type does to an object. */
  readonly convert?: (object: KubeObject) => KubeObject
  /** A map of that type whose values are bytes, written in base64. */
  readonly bytesField?: string
  /** What Kubernetes checks in that type beyond its metadata. */
  readonly check?: (object: KubeObject, old: KubeObject | undefined) => Problem[]
}

const UNKNOWN_KIND = {
  served: true,
  namespaced: undefined,
  hasStatus: true,
  hasGeneration: true,
  names: 'subdomain',
  schema: undefined,
} as const

/** What the API server gives an XRD before Crossplane derives its CRDs. */
const XRD_DEFAULTS = objectOf({
  spec: objectOf({
    defaultCompositeDeletePolicy: { default: 'Background' },
    defaultCompositionUpdatePolicy: { default: 'Automatic' },
  }),
})

/** A kind, from the first of the XRDs and CRDs that defines it. */
export function kindOf(type: TypeRef, definitions: readonly Document[], crossplane: Version): Kind {
  const named = (document: Document, names: string): boolean =>
    stringAt(document.value, 'spec', names, 'kind') === type.kind &&
    stringAt(document.value, 'spec', 'group') === groupOf(type.apiVersion)
  const definition = definitions.find((document) => named(document, 'names') || named(document, 'claimNames'))
  const facts =
    definition === undefined
      ? builtinKind(type)
      : definedKind(type, definition, !named(definition, 'names'), crossplane)
  return { ...UNKNOWN_KIND, ...facts, applySchema: applySchemaOf(facts.schema) }
}

function definedKind(type: TypeRef, definition: Document, isClaim: boolean, crossplane: Version): Partial<Kind> {
  const { value, source, role } = definition
  const versions = listAt(value, 'spec', 'versions')
  const index = versions.findIndex((version) => stringAt(version, 'name') === versionOf(type.apiVersion))
  const written = mapAt(versions[index], 'schema', 'openAPIV3Schema')
  const stored = versions.find((version) => valueAt(version, [role === 'xrd' ? 'referenceable' : 'storage']) === true)
  const converts = stringAt(value, 'spec', 'conversion', 'strategy') === 'Webhook'
  const common = {
    served: index >= 0 && valueAt(versions[index], ['served']) !== false,
    source: source.at('spec', 'versions', index, 'schema', 'openAPIV3Schema'),
    storedAs: stored === undefined || converts ? undefined : `${groupOf(type.apiVersion)}/${stringAt(stored, 'name')}`,
  }
  const scope = stringAt(value, 'spec', 'scope')
  if (role !== 'xrd') {
    const hasStatus = mapAt(versions[index], 'subresources', 'status') !== undefined
    return { ...common, definedBy: 'CRD', namespaced: scope === 'Namespaced', hasStatus, schema: written }
  }
  let layout: Layout = scope === 'Cluster' ? 'Cluster' : 'Namespaced'
  if (isClaim) layout = 'claim'
  else if (crossplane === 'v1' || isLegacyXrd(definition)) layout = 'LegacyCluster'
  const admitted = applyDefaults(value, XRD_DEFAULTS).value
  const schema = written && derivedSchema(admitted, written, layout, crossplane)
  return { ...common, definedBy: 'XRD', namespaced: layout === 'claim' || layout === 'Namespaced', schema }
}
