import { encodeBase64 } from '../../go/base64.ts'
import { mapAt, stringAt } from '../../go/path.ts'
import { isMap, withKey } from '../../go/value.ts'
import type { KubeObject } from '../../kube/object.ts'
import { objectOf, STRING, STRING_MAP } from '../../kube/schema/schema.ts'
import { groupOf, typeKey, type TypeRef } from '../../trace/place.ts'
import type { Kind } from './kind.ts'

// What is known of a kind for which no CRD was pasted.

function kinds(names: string, facts: Partial<Kind>): [string, Partial<Kind>][] {
  return names.split(' ').map((name) => [name, facts])
}

/** Go's own types leave out a map that is empty. */
function withoutEmptyMaps(object: KubeObject): KubeObject {
  const entries = Object.entries(object)
  return Object.fromEntries(
    entries.filter(([, value]) => value !== null && (!isMap(value) || Object.keys(value).length > 0)),
  )
}

function storedSecret(secret: KubeObject): KubeObject {
  const encoded = Object.entries(mapAt(secret, 'stringData') ?? {}).map(([key, value]) => [
    key,
    typeof value === 'string' ? encodeBase64(value) : (value ?? ''),
  ])
  const data = { ...mapAt(secret, 'data'), ...(Object.fromEntries(encoded) as KubeObject) }
  return withoutEmptyMaps({
    ...withKey(secret, 'stringData', undefined),
    data,
    type: stringAt(secret, 'type') || 'Opaque',
  })
}

const DATA: Partial<Kind> = { namespaced: true, hasStatus: false, hasGeneration: false }
const IMMUTABLE = { type: 'boolean' }
const RBAC = 'rbac.authorization.k8s.io'

const KNOWN = new Map<string, Partial<Kind>>([
  [
    'ConfigMap.',
    {
      ...DATA,
      schema: objectOf({ data: STRING_MAP, binaryData: STRING_MAP, immutable: IMMUTABLE }),
      convert: withoutEmptyMaps,
    },
  ],
  [
    'Secret.',
    {
      ...DATA,
      schema: objectOf({ data: STRING_MAP, stringData: STRING_MAP, type: STRING, immutable: IMMUTABLE }),
      convert: storedSecret,
    },
  ],
  ['Namespace.', { namespaced: false, hasGeneration: false, names: 'label' }],
  ['Service.', { namespaced: true, hasGeneration: false, names: 'service' }],
  ...kinds('ServiceAccount. LimitRange. Endpoints.', DATA),
  ...kinds(`Role.${RBAC} RoleBinding.${RBAC}`, { ...DATA, names: 'segment' }),
  ...kinds(`ClusterRole.${RBAC} ClusterRoleBinding.${RBAC}`, { ...DATA, namespaced: false, names: 'segment' }),
  ...kinds(
    'PersistentVolume. Node. StorageClass.storage.k8s.io PriorityClass.scheduling.k8s.io IngressClass.networking.k8s.io',
    { namespaced: false },
  ),
  ...kinds('Pod. PersistentVolumeClaim. ResourceQuota. Ingress.networking.k8s.io NetworkPolicy.networking.k8s.io', {
    namespaced: true,
  }),
  ...kinds('Usage.protection.crossplane.io', { namespaced: true }),
  ...kinds('ClusterUsage.protection.crossplane.io', { namespaced: false }),
  ['EnvironmentConfig.apiextensions.crossplane.io', { namespaced: false, hasStatus: false }],
])

const NAMESPACED_GROUP = /^(apps|batch|autoscaling|policy)$|\.m\.(upbound|crossplane)\.io$/
const CLUSTER_GROUP =
  /(^|\.)(aws|gcp|azure)\.(upbound|jet\.crossplane|crossplane)\.io$|^(kubernetes|helm|pkg|apiextensions)\.crossplane\.io$/

export function builtinKind(type: TypeRef): Partial<Kind> {
  const group = groupOf(type.apiVersion)
  if (KNOWN.has(typeKey(type))) return KNOWN.get(typeKey(type)) ?? {}
  if (NAMESPACED_GROUP.test(group)) return { namespaced: type.kind !== 'ClusterProviderConfig' }
  return CLUSTER_GROUP.test(group) ? { namespaced: false } : {}
}
