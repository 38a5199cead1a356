import { stringAt } from '../../../go/path.ts'
import type { ValueMap } from '../../../go/value.ts'
import type { Service } from '../model.ts'
import { ec2Model } from './aws-vpc.ts'
import { members } from './members.ts'
import { itemsOf, tagOf, wholeOf } from './rows.ts'

function creditSpecification(instance: ValueMap): ValueMap[] {
  const family = /^t\d/.exec(stringAt(instance, 'instance_type') ?? '')?.[0]
  return family === undefined ? [] : [{ cpu_credits: family === 't2' ? 'standard' : 'unlimited' }]
}

const INSTANCE = ec2Model('i', 'instance', {
  values: {
    availability_zone: '{region}a',
    credit_specification: creditSpecification,
    instance_initiated_shutdown_behavior: 'stop',
    instance_state: 'running',
    metadata_options: [{}],
    'metadata_options.http_endpoint': 'enabled',
    'metadata_options.http_protocol_ipv6': 'disabled',
    'metadata_options.http_put_response_hop_limit': 1,
    'metadata_options.http_tokens': 'optional',
    'metadata_options.instance_metadata_tags': 'disabled',
    primary_network_interface_id: 'eni-0{#16}',
    private_ip: '10.0.1.11',
    private_dns: (instance) => `ip-${stringAt(instance, 'private_ip')?.replaceAll('.', '-')}.ec2.internal`,
    public_ip: (instance) => (instance.associate_public_ip_address === true ? '192.0.2.10' : undefined),
    root_block_device: [{}],
    'root_block_device.delete_on_termination': true,
    'root_block_device.device_name': '/dev/sda1',
    'root_block_device.volume_id': 'vol-0{#16}',
    'root_block_device.volume_size': 8,
    'root_block_device.volume_type': 'gp2',
    tenancy: 'default',
  },
  nulls: ['host_resource_group_arn', 'user_data', 'user_data_base64', 'volume_tags', 'enable_primary_ipv6'],
})

const ENDPOINT_LISTS = ['route_table', 'subnet', 'security_group']

export const service: Service = {
  models: {
    aws_instance: INSTANCE,
    aws_ec2_transit_gateway: ec2Model('tgw', 'transit-gateway'),
    aws_ec2_transit_gateway_vpc_attachment: ec2Model('tgw-attach', 'transit-gateway-attachment', {
      values: {
        security_group_referencing_support: 'enable',
        transit_gateway_default_route_table_association: true,
        transit_gateway_default_route_table_propagation: true,
        vpc_owner_id: '{account}',
      },
      nulls: [],
    }),
    aws_ec2_managed_prefix_list: ec2Model('pl', 'prefix-list'),
    aws_eip: ec2Model('eipalloc', 'elastic-ip', { values: { allocation_id: '{id}' } }),
    aws_network_interface: ec2Model('eni', 'network-interface'),
    aws_vpc_dhcp_options: ec2Model('dopt', 'dhcp-options', { nulls: [] }),
    aws_vpc_endpoint: ec2Model('vpce', 'vpc-endpoint'),
    aws_vpc_endpoint_service: ec2Model('vpce-svc', 'vpc-endpoint-service'),
    aws_vpc_peering_connection: { id: 'pcx-0{#16}' },
    aws_vpn_gateway: ec2Model('vgw', 'vpn-gateway'),
  },
  sharing: [
    itemsOf(
      'aws_ec2_managed_prefix_list.entry',
      'aws_ec2_managed_prefix_list_entry',
      'prefix_list_id',
      members('cidr description'),
      { identity: ['cidr'] },
    ),
    ...ENDPOINT_LISTS.map((noun) =>
      itemsOf(`aws_vpc_endpoint.${noun}_ids`, `aws_vpc_endpoint_${noun}_association`, 'vpc_endpoint_id', `${noun}_id`),
    ),
    itemsOf(
      'aws_vpc_endpoint_service.allowed_principals',
      'aws_vpc_endpoint_service_allowed_principal',
      'vpc_endpoint_service_id',
      'principal_arn',
    ),
    ...['accepter', 'requester'].map((side) =>
      wholeOf(
        `aws_vpc_peering_connection.${side}`,
        'aws_vpc_peering_connection_options',
        'vpc_peering_connection_id',
        side,
      ),
    ),
    itemsOf(
      'aws_network_interface.attachment',
      'aws_network_interface_attachment',
      'network_interface_id',
      members('device_index', { instance: 'instance_id' }),
      { identity: ['instance'] },
    ),
    itemsOf(
      'aws_network_interface.security_groups',
      'aws_network_interface_sg_attachment',
      'network_interface_id',
      'security_group_id',
    ),
    itemsOf(
      'aws_instance.vpc_security_group_ids',
      'aws_network_interface_sg_attachment',
      'network_interface_id',
      'security_group_id',
      { parentKey: 'primary_network_interface_id' },
    ),
    itemsOf('aws_instance.ebs_block_device', 'aws_volume_attachment', 'instance_id', members('device_name volume_id'), {
      identity: ['device_name'],
    }),
    tagOf('aws_instance', 'aws_ec2_tag', 'resource_id'),
    wholeOf('aws_eip.instance', 'aws_eip_association', 'allocation_id', 'instance_id'),
    wholeOf('aws_eip.network_interface', 'aws_eip_association', 'allocation_id', 'network_interface_id'),
    wholeOf('aws_vpn_gateway.vpc_id', 'aws_vpn_gateway_attachment', 'vpn_gateway_id', 'vpc_id'),
  ],
}
