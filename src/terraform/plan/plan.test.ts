import { describe, expect, test } from 'vitest'
import { applyOverlay } from '../../catalog/overlay.ts'
import { catalog, schemaOf } from '../testing/kinds.ts'
import { planLines } from './notation.ts'
import { planResource } from './plan.ts'

/** The plan for `next`, once `first` has been applied and the cloud has added `read`. */
async function replan(type, first, next, read = {}, ignored = []) {
  const schema = await schemaOf(type)
  const state = { ...planResource(schema, first, undefined).planned, id: 'x', ...read }
  const plan = planResource(schema, next, state, ignored)
  const text = planLines(plan, { schema, name: 'a', state, hides: () => false }).map((line) => line.text)
  return { ...plan, keys: plan.entries.map(({ key }) => key), text }
}

const VPC = { cidr_block: '10.0.0.0/16' }
const rule = (more) => ({ protocol: 'tcp', from_port: 80, to_port: 80, cidr_blocks: ['a', 'b'], ...more })

test('a creation has defaults and unknowns', async () => {
  const { action, planned, unknown } = planResource(await schemaOf('aws_vpc'), VPC, undefined)
  expect(action).toBe('create')
  expect(planned).toMatchObject({ ...VPC, instance_tenancy: 'default', enable_dns_support: true })
  expect(unknown).toContainEqual(['arn'])
})

describe('an argument that is taken out', () => {
  test('keeps its value if it is computed', async () => {
    expect((await replan('aws_vpc', { ...VPC, enable_dns_hostnames: true }, VPC)).action).toBe('no-op')
  })
  test('goes back to its default', async () => {
    const { changes } = await replan('aws_vpc', { ...VPC, enable_dns_support: false }, VPC)
    expect(changes).toEqual([{ path: ['enable_dns_support'], before: false, after: true }])
  })
  test('is cleared otherwise, with what is derived from it', async () => {
    expect((await replan('aws_vpc', { ...VPC, tags: { a: '1' } }, VPC)).keys).toEqual([
      'tags.%',
      'tags.a',
      'tags_all.%',
      'tags_all.a',
    ])
  })
})

test('a ForceNew change names its flat key, unless it is ignored', async () => {
  const next = { cidr_block: '10.1.0.0/16' }
  const { action, replacements } = await replan('aws_vpc', VPC, next)
  expect(action).toBe('replace')
  expect(replacements).toMatchObject([{ key: 'cidr_block', old: '10.0.0.0/16', new: '10.1.0.0/16' }])
  expect((await replan('aws_vpc', VPC, next, {}, [['cidr_block']])).action).toBe('no-op')
})

test('one ignored key leaves the rest of its map enforced', async () => {
  const config = { ...VPC, tags: { a: '1' } }
  const { planned } = await replan('aws_vpc', config, config, { tags: { a: '2', b: '3', c: '4' } }, [['tags', 'b']])
  expect(planned.tags).toEqual({ a: '1', b: '3' })
})

test('order matters in a list', async () => {
  const options = (...domain_name_servers) => ({ domain_name_servers })
  const { keys } = await replan('aws_vpc_dhcp_options', options('a', 'b'), options('b', 'a'))
  expect(keys).toEqual(['domain_name_servers.0', 'domain_name_servers.1'])
})

describe('a set', () => {
  const first = { ingress: [rule(), rule({ from_port: 1 })] }
  test('overlooks order, repeats and spelling', async () => {
    const ingress = [rule({ from_port: 1n, protocol: '6' }), rule({ cidr_blocks: ['b', 'a'] }), rule()]
    expect((await replan('aws_security_group', first, { ingress })).action).toBe('no-op')
  })
  test('is owned whole once it is given, and not at all when it is not', async () => {
    expect((await replan('aws_security_group', first, { ingress: [rule()] })).planned.ingress).toHaveLength(1)
    expect((await replan('aws_security_group', first, { ingress: [] })).planned.ingress).toEqual([])
    expect((await replan('aws_security_group', first, {})).action).toBe('no-op')
  })
  test('accepts what the cloud computed inside an element', async () => {
    const config = { ebs_block_device: [{ device_name: 'sdb' }] }
    const read = {
      ebs_block_device: [{ device_name: 'sdb', delete_on_termination: true, iops: 100, volume_id: 'vol-1' }],
    }
    expect((await replan('aws_instance', config, config, read)).action).toBe('no-op')
  })
})

test('a policy differs only in what it grants', async () => {
  const policy = (Action) => ({ policy: JSON.stringify({ Statement: [{ Action }] }) })
  expect((await replan('aws_iam_policy', policy('a'), policy(['a']))).action).toBe('no-op')
  expect((await replan('aws_iam_policy', policy('a'), policy(['a', 'b']))).action).toBe('update')
})

test('user data forces replacement only when asked to', async () => {
  expect((await replan('aws_instance', { user_data: 'x!' }, { user_data: 'y!' })).action).toBe('update')
  const next = { user_data: 'y!', user_data_replace_on_change: true }
  expect((await replan('aws_instance', { user_data: 'x!' }, next)).action).toBe('replace')
})

test('a state function changes what is stored, and not what is sent', async () => {
  const overlay = { type: 'aws_instance', attributes: { user_data: { stateFunc: 'userDataHash' } } }
  const { schema } = applyOverlay(await catalog.lookupType('aws_instance'), overlay)
  const { planned, sent } = planResource(schema, { user_data: '#!/bin/bash\necho hello\n' }, undefined)
  expect(planned.user_data).toBe('7ab9e1ebee7aa7f6ab88b6001c017d19c3e27d14')
  expect(sent.user_data).toBe('#!/bin/bash\necho hello\n')
})

test('the notation shows what changes in blocks, maps and sets', async () => {
  const instance = (volume_size, team, group) => ({
    root_block_device: [{ volume_size }],
    volume_tags: { team, tier: 'web' },
    vpc_security_group_ids: ['sg-1', group],
  })
  const { text } = await replan('aws_instance', instance(8, 'a', 'sg-2'), instance(9, 'b', 'sg-3'))
  expect(text.filter((line) => !line.includes('unchanged attribute'))).toEqual([
    '  # aws_instance.a will be updated in-place',
    '  ~ resource "aws_instance" "a" {',
    '        id = "x"',
    '      ~ volume_tags = {',
    '          ~ "team" = "a" -> "b"',
    '            # (1 unchanged element hidden)',
    '        }',
    '      ~ vpc_security_group_ids = [',
    '          - "sg-2",',
    '          + "sg-3",',
    '            # (1 unchanged element hidden)',
    '        ]',
    '      ~ root_block_device {',
    '          ~ volume_size = 8 -> 9',
    '        }',
    '    }',
  ])
})

describe("a provider's own code", () => {
  const changed = ({ changes }) => [...new Set(changes.map(({ path }) => path[0]))].sort((a, b) => a.localeCompare(b))
  const policy = (statement) => ({ policy: JSON.stringify({ Statement: [{ Effect: 'Allow', ...statement }] }) })

  test.each([
    ['aws_vpc', VPC, { instance_tenancy: 'dedicated' }, 'replace'],
    ['aws_vpc', { instance_tenancy: 'dedicated' }, { instance_tenancy: 'default' }, 'update'],
    ['aws_vpc_security_group_ingress_rule', { cidr_ipv4: 'a' }, { cidr_ipv4: 'b' }, 'update'],
    ['aws_vpc_security_group_ingress_rule', { cidr_ipv4: 'a' }, { cidr_ipv4: null, cidr_ipv6: 'b' }, 'replace'],
    ['aws_sqs_queue', { kms_data_key_reuse_period_seconds: 300 }, { kms_data_key_reuse_period_seconds: 600 }, 'no-op'],
    ['aws_route53_zone', { name: 'example.com' }, { name: 'Example.com.' }, 'no-op'],
    ['aws_lb_target_group', { target_type: 'instance' }, { target_type: null }, 'no-op'],
    ['aws_ecr_repository', { encryption_configuration: [{}] }, { encryption_configuration: null }, 'no-op'],
    [
      'aws_ecr_repository',
      { image_scanning_configuration: [{ scan_on_push: true }] },
      { image_scanning_configuration: null },
      'update',
    ],
    ['aws_iam_role', { inline_policy: [] }, { inline_policy: [{}] }, 'no-op'],
    ['aws_iam_role', { inline_policy: [{ name: 'a' }] }, { inline_policy: [{}] }, 'update'],
    ['aws_iam_policy', policy({}), policy({ Effect: 'allow', NotAction: [] }), 'no-op'],
    ['aws_iam_policy', policy({ Action: 'a' }), policy({ Action: ['a', 'a'] }), 'update'],
    [
      'aws_iam_policy',
      policy({ Principal: { AWS: 'arn:aws:iam::111122223333:root' } }),
      policy({ Principal: { AWS: ['111122223333'] } }),
      'no-op',
    ],
  ])('%s from %j to %j is %s', async (type, first, edit, action) => {
    expect((await replan(type, first, { ...first, ...edit })).action).toBe(action)
  })

  test('can leave a computed attribute unknown', async () => {
    const plan = await replan('aws_launch_template', {}, { instance_type: 't3.small' }, { latest_version: 1 })
    expect([changed(plan), plan.unknown]).toEqual([['instance_type', 'latest_version'], [['latest_version']]])
  })

  test('copies an emptied tag to tags_all, unless that is ignored', async () => {
    const plan = (ignored) => replan('aws_vpc', { tags: { a: '1' } }, { tags: { a: '' } }, {}, ignored)
    expect([changed(await plan([])), changed(await plan([['tags_all']]))]).toEqual([['tags', 'tags_all'], ['tags']])
  })
})
