import { listAt, mapAt, stringAt, valueAt } from '../../go/path.ts'
import { compact, isMap } from '../../go/value.ts'
import { typeOf, type KubeObject } from '../../kube/object.ts'
import { appendDocument, fixOf } from '../../kube/yaml/edit.ts'
import type { Fix } from '../../trace/diagnostic.ts'
import { groupOf, versionOf, type TypeRef } from '../../trace/place.ts'
import { documentsOf, type Document, type Workspace } from '../workspace.ts'
import { readsIn, type XrRead } from './reads.ts'
import { exampleOf } from './values.ts'

/** Fields of `spec` that Crossplane fills in, or that only a claim gives. */
const MACHINERY = new Set(['crossplane', 'claimRef', 'compositionRef', 'resourceRefs', 'writeConnectionSecretToRef'])

/** The API groups of namespaced managed resources. */
const NAMESPACED_GROUP = /\.m\.(?:upbound|crossplane)\.io\//

/** How many of a Composition's reads an example covers. */
const MOST_READS = 2000

function typeFor({ role, value }: Document): TypeRef {
  if (role !== 'xrd') return typeOf(mapAt(value, 'spec', 'compositeTypeRef') ?? {})
  const versions = listAt(value, 'spec', 'versions')
  const version = versions.find((each) => valueAt(each, ['referenceable']) === true) ?? versions[0]
  const apiVersion = `${stringAt(value, 'spec', 'group') ?? ''}/${stringAt(version, 'name') ?? ''}`
  return { apiVersion, kind: stringAt(value, 'spec', 'names', 'kind') ?? '' }
}

function textOf({ source: { range } }: Document, workspace: Workspace): string {
  return workspace.files.find(({ name }) => name === range.file)?.text.slice(range.start, range.end) ?? ''
}

/** An XR for a Composition or an XRD, with what the XRD requires, if that is pasted, and what the Composition reads. */
function exampleXr(definition: Document, workspace: Workspace, typed: readonly XrRead[]): KubeObject {
  const { apiVersion, kind } = typeFor(definition)
  const xrd = documentsOf(workspace, 'xrd')
    .map(({ value }) => mapAt(value, 'spec'))
    .find((spec) => spec?.group === groupOf(apiVersion) && stringAt(spec, 'names', 'kind') === kind)
  const version = listAt(xrd, 'versions').find((each) => stringAt(each, 'name') === versionOf(apiVersion))
  const reads = [...[...readsIn(definition.value)].slice(0, MOST_READS), ...typed.slice(0, MOST_READS)]
  const inSpec = reads
    .filter(({ path }) => path[0] === 'spec' && !MACHINERY.has(String(path[1])))
    .map(({ path, suits }) => ({ path: path.slice(1), suits }))
  const schema = mapAt(version, 'schema', 'openAPIV3Schema', 'properties', 'spec')
  const isV2 = documentsOf(workspace, 'xrd').some(
    ({ value }) => value.spec === xrd && typeOf(value).apiVersion.endsWith('/v2'),
  )
  const namespaced =
    xrd === undefined
      ? reads.some(({ path }) => path.join('.') === 'metadata.namespace') ||
        NAMESPACED_GROUP.test(textOf(definition, workspace))
      : (xrd.scope ?? (isV2 ? 'Namespaced' : '')) === 'Namespaced'
  const spec =
    schema === undefined && inSpec.every(({ path }) => path.length === 0) ? {} : exampleOf('spec', schema, inSpec)
  // Only an XR in the shape of Crossplane 1 heeds that namespace, and with no XRD its fields tell its shape.
  const secrets =
    xrd === undefined && !namespaced
      ? stringAt(definition.value, 'spec', 'writeConnectionSecretsToNamespace')
      : undefined
  const secret = secrets && { writeConnectionSecretToRef: { name: 'example', namespace: secrets } }
  return {
    apiVersion,
    kind,
    metadata: compact({ name: 'example', namespace: namespaced ? 'default' : undefined }),
    spec: secret && isMap(spec) ? { ...spec, ...secret } : spec,
  }
}

/** Puts `exampleXr` in a file of its own. `typed` are reads for which the caller knows a value that suits. */
export function exampleXrFix(
  definition: Document,
  workspace: Workspace,
  typed: readonly XrRead[] = [],
): Fix | undefined {
  const xr = exampleXr(definition, workspace, typed)
  if (typeOf(xr).kind === '') return undefined
  const file = workspace.files.find(({ name }) => name === 'xr.yaml') ?? { name: 'xr.yaml', text: '' }
  return fixOf(`Generate an example ${typeOf(xr).kind}`, appendDocument(file, xr))
}
