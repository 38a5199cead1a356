import { groupOf, typeKey, type TypeRef } from '../../trace/place.ts'
import { CONFIG_MAP, SECRET } from './data-kinds.ts'
import type { Kind } from './kind.ts'

// What is known of a kind for which no CRD was pasted.

function kinds(names: string, facts: Partial<Kind>): [string, Partial<Kind>][] {
  return names.split(' ').map((name) => [name, facts])
}

const DATA: Partial<Kind> = { namespaced: true, hasStatus: false, hasGeneration: false }
const RBAC = 'rbac.authorization.k8s.io'

const KNOWN = new Map<string, Partial<Kind>>([
  ['ConfigMap.', { ...DATA, ...CONFIG_MAP }],
  ['Secret.', { ...DATA, ...SECRET }],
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
