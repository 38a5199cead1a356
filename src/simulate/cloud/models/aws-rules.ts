import { GoError } from '../../../go/error.ts'
import { listAt, stringAt } from '../../../go/path.ts'
import { compact, type ValueMap } from '../../../go/value.ts'
import { networkAclProtocol, securityGroupProtocol } from '../../../terraform/plan/protocols.ts'
import type { Model, Service, Sharing } from '../model.ts'
import { Refusal } from '../refusal.ts'
import { ec2Model } from './aws-vpc.ts'
import { GENERATED_NAME } from './generated-name.ts'
import { members, withItems } from './members.ts'

const DIRECTIONS = ['ingress', 'egress'] as const
const ALL = '-1'

/** A security group knows protocols by name, and keeps no ports for a rule that covers them all. */
function groupRule(rule: ValueMap): ValueMap {
  const protocol = securityGroupProtocol(stringAt(rule, 'protocol') ?? '')
  return protocol === ALL ? { ...rule, protocol, from_port: 0, to_port: 0 } : { ...rule, protocol }
}

/** A network ACL knows protocols by number. */
function aclRule(rule: ValueMap): ValueMap {
  const written = stringAt(rule, 'protocol') ?? ''
  const protocol = networkAclProtocol(written)
  if (protocol === undefined) throw new Refusal('protocol', `unsupported NACL protocol: ${written}`)
  return { ...rule, protocol }
}

/** Inline rules go through `keep`. One that covers all protocols and names ports is refused with `refusal`. */
function inlineRules(keep: (rule: ValueMap) => ValueMap, refusal: (from: number, to: number) => string): Model {
  function check(rule: ValueMap, direction: string): ValueMap {
    const [from, to] = [Number(rule.from_port ?? 0), Number(rule.to_port ?? 0)]
    const kept = keep(rule)
    if (kept.protocol === ALL && (from !== 0 || to !== 0)) throw new Refusal(direction, refusal(from, to))
    return kept
  }
  return {
    setAfterwards: DIRECTIONS,
    accept: (sent) =>
      DIRECTIONS.reduce((object, direction) => withItems(object, direction, (rule) => check(rule, direction)), sent),
  }
}

const GROUP = ec2Model('sg', 'security-group', {
  ...inlineRules(
    groupRule,
    (from, to) =>
      `updating rules: from_port (${from}) and to_port (${to}) must both be 0 to use the 'ALL' "-1" protocol!`,
  ),
  values: GENERATED_NAME,
  nulls: [],
})

const ACL = ec2Model('acl', 'network-acl', {
  ...inlineRules(
    aclRule,
    (from, to) => `to_port (${to}) and from_port (${from}) must both be 0 to use the 'all' "-1" protocol!`,
  ),
  nulls: [],
})

const TABLE = ec2Model('rtb', 'route-table', { nulls: [] })

const SINGLE_RULE = ec2Model('sgr', 'security-group-rule', { values: { security_group_rule_id: '{id}' } })

const RULE_SOURCES = ['cidr_blocks', 'ipv6_cidr_blocks', 'prefix_list_ids']

function withSource(rule: ValueMap): ValueMap {
  if (
    rule.self === true ||
    rule.source_security_group_id ||
    RULE_SOURCES.some((name) => listAt(rule, name).length > 0)
  ) {
    return rule
  }
  throw new GoError(`one of ${RULE_SOURCES.join(', ')}, self or source_security_group_id must be set`)
}

/** The block that stands for a standalone rule in its group. A rule whose source is its own group reads as `self`. */
function groupItem(rule: ValueMap): ValueMap {
  const source = stringAt(rule, 'source_security_group_id') || undefined
  const self = rule.self === true || source === rule.security_group_id
  return {
    ...members(`protocol from_port to_port description ${RULE_SOURCES.join(' ')}`)(rule),
    security_groups: source === undefined || source === rule.security_group_id ? [] : [source],
    self,
  }
}

/** The newer rule kinds have one source each. */
function singleRuleItem(rule: ValueMap): ValueMap {
  const listOf = (name: string): string[] | undefined => {
    const value = stringAt(rule, name)
    return value ? [value] : undefined
  }
  const sources = compact({
    protocol: rule.ip_protocol,
    cidr_blocks: listOf('cidr_ipv4'),
    ipv6_cidr_blocks: listOf('cidr_ipv6'),
    prefix_list_ids: listOf('prefix_list_id'),
    source_security_group_id: rule.referenced_security_group_id,
  })
  return groupItem(groupRule({ ...rule, ...sources }))
}

const aclItem = members('protocol cidr_block ipv6_cidr_block from_port to_port icmp_code icmp_type', {
  rule_no: 'rule_number',
  action: 'rule_action',
})

const routeItem = members(
  'carrier_gateway_id core_network_arn destination_prefix_list_id egress_only_gateway_id gateway_id local_gateway_id ' +
    'nat_gateway_id network_interface_id transit_gateway_id vpc_endpoint_id vpc_peering_connection_id',
  { cidr_block: 'destination_cidr_block', ipv6_cidr_block: 'destination_ipv6_cidr_block' },
)

/** The rows of the three parents, or with the prefix `aws_default_` of those that a VPC comes with. */
function rowsOf(prefix: string): Sharing[] {
  const rules = DIRECTIONS.flatMap((attribute): Sharing[] => {
    const group = {
      parent: `${prefix}security_group`,
      attribute,
      by: 'security_group_id',
      form: 'items',
      identity: ['protocol', 'from_port', 'to_port', 'security_groups', 'self', ...RULE_SOURCES],
      duplicate: 'InvalidPermission.Duplicate: the specified rule already exists',
    } as const
    return [
      { ...group, child: 'aws_security_group_rule', share: (r) => (r.type === attribute ? groupItem(r) : undefined) },
      { ...group, child: `aws_vpc_security_group_${attribute}_rule`, share: singleRuleItem },
      {
        parent: `${prefix}network_acl`,
        attribute,
        child: 'aws_network_acl_rule',
        by: 'network_acl_id',
        form: 'items',
        share: (rule) => ((rule.egress === true) === (attribute === 'egress') ? aclItem(rule) : undefined),
        identity: ['rule_no'],
        duplicate: 'NetworkAclEntryAlreadyExists: an entry with this rule number already exists',
      },
    ]
  })
  const table = { parent: `${prefix}route_table`, by: 'route_table_id', form: 'items' } as const
  return [
    ...rules,
    {
      ...table,
      attribute: 'route',
      child: 'aws_route',
      share: routeItem,
      identity: ['cidr_block', 'ipv6_cidr_block', 'destination_prefix_list_id'],
      duplicate: 'RouteAlreadyExists: a route to this destination already exists',
    },
    { ...table, attribute: 'propagating_vgws', child: 'aws_vpn_gateway_route_propagation', share: 'vpn_gateway_id' },
  ]
}

export const service: Service = {
  models: {
    aws_security_group: GROUP,
    aws_default_security_group: GROUP,
    aws_security_group_rule: {
      id: 'sgrule-{#10}',
      accept: (rule) => groupRule(withSource(rule)),
      values: {
        security_group_rule_id: (rule) =>
          RULE_SOURCES.flatMap((name) => listAt(rule, name)).length > 1 ? '' : 'sgr-0{#16}',
      },
      createsBlind: true,
      injected: { self: false },
    },
    aws_vpc_security_group_ingress_rule: SINGLE_RULE,
    aws_vpc_security_group_egress_rule: SINGLE_RULE,
    aws_network_acl: ACL,
    aws_default_network_acl: { ...ACL, id: '{default_network_acl_id}' },
    aws_network_acl_rule: { id: 'nacl-{#10}', accept: aclRule, nulls: ['icmp_code', 'icmp_type'] },
    aws_route_table: TABLE,
    aws_default_route_table: { ...TABLE, id: '{default_route_table_id}' },
    aws_route: { id: 'r-{route_table_id}{#10}', values: { origin: 'CreateRoute', state: 'active' }, nulls: [] },
    aws_route_table_association: { id: 'rtbassoc-0{#16}' },
  },
  sharing: [...rowsOf('aws_'), ...rowsOf('aws_default_')],
}
