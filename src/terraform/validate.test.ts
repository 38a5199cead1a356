import { expect, test } from 'vitest'
import { schemaOf } from './testing/kinds.ts'
import { validate } from './validate.ts'

const RULE = {
  protocol: '-1',
  cidr_blocks: null,
  description: null,
  ipv6_cidr_blocks: null,
  prefix_list_ids: null,
  security_groups: null,
  self: null,
}

test.each([
  ['aws_vpc', { cidr_block: '10.0.0.0/16', enable_dns_support: 'true', lifecycle: {} }, []],
  ['aws_subnet', {}, ['The argument "vpc_id" is required, but no definition was found.']],
  ['aws_vpc', { cidr: 'x' }, ['No argument or block type is named "cidr".']],
  ['aws_vpc', { tags: ['a'] }, ['Inappropriate value for attribute "tags": map of string required.']],
  [
    'aws_security_group',
    { name: 'a', name_prefix: 'b' },
    ['"name": conflicts with name_prefix', '"name_prefix": conflicts with name'],
  ],
  [
    'aws_security_group',
    { egress: [{ ...RULE, from_port: null, to_port: 0 }] },
    ['The argument "egress.0.from_port" is required, but no definition was found.'],
  ],
  [
    'aws_security_group',
    { egress: [RULE] },
    ['Inappropriate value for attribute "egress": element 0: attributes "from_port" and "to_port" are required.'],
  ],
  ['aws_eks_cluster', { name: 'a', role_arn: 'b' }, ['At least 1 "vpc_config" blocks are required.']],
  ['aws_vpc', { tags: { a: '${aws:username}' } }, [expect.stringContaining("doesn't expect a colon")]],
  [
    'aws_vpc',
    { tags: { a: '${a.b}', escaped: '$${aws:username}' } },
    ['There is no managed resource "a" "b" definition in the root module.'],
  ],
])('%s %j', async (type, block, expected) => {
  expect(validate(await schemaOf(type), block, {}).map(({ summary, detail }) => detail || summary)).toEqual(expected)
})
