import type { ValueMap } from '../go/value.ts'
import type { Attribute } from './attribute.ts'
import type { Overlay } from './overlay.ts'

type Facts = Partial<Omit<Attribute, 'name'>>
type FactsByPath = Readonly<Record<string, Facts>>

const POLICY: Facts = { diffSuppress: 'equivalentPolicies' }
const ANY_CASE: Facts = { diffSuppress: 'caseInsensitive' }

function each(names: string, facts: Facts): FactsByPath {
  return Object.fromEntries(names.split(' ').map((name) => [name, facts]))
}

function overlays(types: string, attributes: FactsByPath): Overlay[] {
  return types.split(' ').map((type) => ({ type, attributes }))
}

/** What Terraform's providers do in code, which neither a schema nor a probe shows. These overlays always apply, before any preset's. */
export const BEHAVIOURS: readonly Overlay[] = [
  ...overlays('aws_security_group aws_default_security_group', {
    ...each('ingress egress', { setHash: 'unorderedLists' }),
    ...each('ingress.protocol egress.protocol', { stateFunc: 'securityGroupProtocol' }),
  }),
  ...overlays('aws_security_group_rule', {
    protocol: { stateFunc: 'securityGroupProtocol' },
    ...each('from_port to_port', { diffSuppress: 'portOfAllProtocols' }),
  }),
  ...overlays('aws_network_acl aws_default_network_acl', {
    ...each('ingress.action egress.action', ANY_CASE),
    ...each('ingress.protocol egress.protocol', { diffSuppress: 'networkAclProtocol' }),
  }),
  ...overlays('aws_instance', {
    'credit_specification.cpu_credits': { diffSuppress: 'whenUnset' },
    user_data: { diffSuppress: 'sameUserData' },
  }),
  ...overlays('aws_network_acl_rule', { protocol: { diffSuppress: 'networkAclProtocol' } }),
  ...overlays('aws_iam_role', {
    inline_policy: { setHash: 'withoutEmpty' },
    'inline_policy.policy': { ...POLICY, stateFunc: 'withVersionFirst' },
  }),
  ...overlays('aws_sns_topic aws_secretsmanager_secret_policy', { policy: POLICY }),
  ...overlays('aws_lb_target_group', { deregistration_delay: { default: '300' } }),
  ...overlays('aws_route53_zone', { name: { stateFunc: 'domainName' } }),
  ...overlays('aws_cloudwatch_event_rule', each('is_enabled state', { diffSuppress: 'whenUnset' })),
  ...overlays('aws_sqs_queue', {
    kms_data_key_reuse_period_seconds: { diffSuppress: 'withoutKmsKey' },
  }),
]

/** Computed attributes that a provider's custom diff keeps equal to an argument, given no provider-level defaults. */
export const DERIVED_ATTRIBUTES: Readonly<Record<string, string>> = { tags_all: 'tags' }

const INSTANCE_ARGUMENT = { instance: 'instance_name' }

/** By Terraform type: top-level fields of the watched version that reach Terraform under another name than their tag's. */
export const RENAMED_ARGUMENTS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  google_bigtable_table_iam_binding: INSTANCE_ARGUMENT,
  google_bigtable_table_iam_member: INSTANCE_ARGUMENT,
  google_bigtable_table_iam_policy: INSTANCE_ARGUMENT,
}

const INSTANCE_NAME = { instanceName: 'instance' }

/** Fields that a provider's own conversion moves: by Terraform type, the path in another version to the watched one's. */
export const MOVED_FIELDS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  aws_db_instance: { name: 'dbName' },
  aws_elasticache_replication_group: {
    'clusterMode[0].numNodeGroups': 'numNodeGroups',
    'clusterMode[0].replicasPerNodeGroup': 'replicasPerNodeGroup',
    clusterOperationMode: 'clusterMode',
  },
  aws_msk_cluster: {
    'brokerNodeGroupInfo[0].ebsVolumeSize': 'brokerNodeGroupInfo.storageInfo.ebsStorageInfo.volumeSize',
  },
  google_bigtable_table_iam_binding: INSTANCE_NAME,
  google_bigtable_table_iam_member: INSTANCE_NAME,
  google_bigtable_table_iam_policy: INSTANCE_NAME,
}

/** What each Crossplane provider puts in Terraform's provider block, apart from what a ProviderConfig supplies. */
export const PROVIDER_BLOCKS: Readonly<Record<string, { readonly copied?: string; readonly fixed?: ValueMap }>> = {
  aws: { copied: 'region' },
  azurerm: { fixed: { features: {} } },
}
