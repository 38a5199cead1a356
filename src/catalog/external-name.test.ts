import { expect, test } from 'vitest'
import { loadBundledPack } from '../engine/bundled-packs.ts'
import { GoError } from '../go/error.ts'
import { Catalog } from './catalog.ts'
import { externalNameFrom, terraformId, withIdentifier } from './external-name.ts'

const catalog = new Catalog(loadBundledPack)
const strategyOf = async (type) => (await catalog.lookupType(type)).externalName
const SETUP = {
  configuration: { region: 'eu-west-1', project: 'home', subscription_id: 'sub' },
  client_metadata: { partition: 'aws', account_id: '123' },
}

test.each([
  ['aws_vpc', 'vpc-1', {}, {}],
  ['aws_s3_bucket', 'logs', {}, { bucket: 'logs' }],
  ['aws_kms_alias', 'main', {}, { name: 'alias/main' }],
  ['aws_kms_alias', 'alias/main', {}, { name: 'alias/main' }],
  ['aws_eks_pod_identity_association', '', {}, { association_id: 'a-stubassocid123456' }],
  ['aws_eks_pod_identity_association', 'a-1', { association_id: 'a-2' }, { association_id: 'a-2' }],
  ['aws_ecr_repository_creation_template', '', { prefix: 'p' }, { prefix: 'p' }],
  ['aws_eks_capability', 'a,b', {}, { cluster_name: 'a', capability_name: 'b' }],
  ['aws_eks_capability', 'a,b,c', {}, {}],
  ['aws_eks_identity_provider_config', 'n', { oidc: [{}] }, { oidc: [{ identity_provider_config_name: 'n' }] }],
  ['google_apigee_organization', 'organizations/o', {}, { name: 'o' }],
  ['google_apigee_organization', 'x/organizations/o', {}, {}],
])('%s named "%s" sets its arguments', async (type, name, parameters, expected) => {
  expect(withIdentifier(await strategyOf(type), parameters, name)).toEqual(expected)
})

test.each([
  ['aws_vpc', 'vpc-1', {}, 'vpc-1'],
  ['aws_iam_policy', 'read', {}, 'arn:aws:iam::123:policy/read'],
  ['aws_iam_policy', 'read', { path: '/team/' }, 'arn:aws:iam::123:policy/team/read'],
  ['aws_ecs_cluster', 'main', {}, 'arn:aws:ecs:eu-west-1:123:cluster/main'],
  ['aws_kms_alias', 'main', {}, 'alias/main'],
  ['google_sql_user', 'admin', { instance: 'db' }, 'admin//db'],
  ['azurerm_resource_group', 'rg', {}, '/subscriptions/sub/resourceGroups/rg'],
  ['azurerm_storage_queue', 'q', { storage_account_id: '/a/b/store' }, 'https://store.queue.core.windows.net/q'],
])('%s goes from the name %s to its ID and back', async (type, name, parameters, id) => {
  const strategy = await strategyOf(type)
  expect(terraformId(strategy, name, parameters, SETUP)).toBe(id)
  expect(externalNameFrom(strategy, { id })).toBe(name)
})

test('some IDs do not come from the name', async () => {
  expect(terraformId(await strategyOf('aws_vpc_security_group_ingress_rule'), '', {}, SETUP)).toBe('sgr-stub')
  const route = await strategyOf('aws_route')
  expect(terraformId(route, '', { route_table_id: 'rtb-1', destination_ipv6_cidr_block: '::/0' }, SETUP)).toBe(
    'rtb-1_::/0',
  )
  expect(() => terraformId(route, '', {}, SETUP)).toThrow(new GoError('route_table_id cannot be empty'))
})
