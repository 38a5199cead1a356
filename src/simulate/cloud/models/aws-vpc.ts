import { stringAt } from '../../../go/path.ts'
import type { ValueMap } from '../../../go/value.ts'
import type { Model, Service } from '../model.ts'

/** An EC2 object with an ID such as `vpc-0…`, and an ARN that calls it `noun`. */
export function ec2Model(prefix: string, noun: string, model: Model = {}): Model {
  const values = { arn: `arn:aws:ec2:{region}:{account}:${noun}/{id}`, owner_id: '{account}', ...model.values }
  return { ...model, id: `${prefix}-0{#16}`, values }
}

/** `eu-west-1b` is `euw1-az2`. Real accounts each have their own numbering. */
function zoneId(subnet: ValueMap): string | undefined {
  const parts = /^(\w+)-([\w-]+)-(\d+)([a-z])$/.exec(stringAt(subnet, 'availability_zone') ?? '')
  if (parts === null) return undefined
  const [, area, direction = '', number, letter = ''] = parts
  const initials = direction.replace(/(north|south|east|west|central)-?/g, (word) => word.charAt(0))
  return `${area}${initials}${number}-az${parseInt(letter, 36) - 9}`
}

const IPV4_POOL = ['ipv4_ipam_pool_id', 'ipv4_netmask_length']

export const service: Service = {
  models: {
    aws_vpc: ec2Model('vpc', 'vpc', {
      values: {
        default_network_acl_id: 'acl-0{#16}',
        default_route_table_id: 'rtb-0{#16}',
        default_security_group_id: 'sg-0{#16}',
        dhcp_options_id: 'dopt-0{#16}',
        main_route_table_id: '{default_route_table_id}',
      },
      nulls: IPV4_POOL,
    }),
    aws_subnet: ec2Model('subnet', 'subnet', {
      values: {
        availability_zone: '{region}a',
        availability_zone_id: zoneId,
        private_dns_hostname_type_on_launch: 'ip-name',
      },
      nulls: [...IPV4_POOL, 'ipv6_ipam_pool_id', 'ipv6_netmask_length'],
    }),
    aws_internet_gateway: ec2Model('igw', 'internet-gateway'),
    aws_nat_gateway: { id: 'nat-0{#16}' },
  },
}
