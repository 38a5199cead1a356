import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { compile } from '../../go/regexp.ts'
import { catalog } from '../testing/kinds.ts'
import { validate } from '../validate.ts'
import { parseCidr } from './cidr.ts'
import { FORMATS } from './formats.ts'

async function errors(type, block) {
  const facts = await catalog.lookupType(type)
  return validate(facts.schema, block, await catalog.valueChecks(facts)).map(({ summary }) => summary)
}

const SUBNET = { vpc_id: 'v' }
const STREAM = { firehose_arn: '', role_arn: '', output_format: 'json' }
const ROLE = { assume_role_policy: '{}' }
const RULE = { type: 'ingress', security_group_id: 's', protocol: 'tcp', from_port: 1, to_port: 1, self: true }

// Each error is as OpenTofu gives it with the AWS provider.
test.each([
  ['aws_vpc', { instance_tenancy: 'x' }, 'expected instance_tenancy to be one of ["default" "dedicated"], got x'],
  [
    'aws_vpc',
    { cidr_block: '10.0.0.1/16' },
    'expected cidr_block to contain a valid network Value, expected 10.0.0.0/16, got 10.0.0.1/16',
  ],
  [
    'aws_subnet',
    { ...SUBNET, cidr_block: '10.0.1.5/24' },
    '"10.0.1.5/24" is not a valid IPv4 CIDR block; did you mean "10.0.1.0/24"?',
  ],
  ['aws_sqs_queue', { delay_seconds: 1000 }, 'expected delay_seconds to be in the range (0 - 900), got 1000'],
  [
    'aws_sqs_queue',
    { redrive_policy: 'x' },
    `"redrive_policy" contains an invalid JSON: invalid character 'x' looking for beginning of value`,
  ],
  ['aws_iam_role', { ...ROLE, name: 'a b' }, 'invalid value for name (must match [\\w+=,.@-])'],
  [
    'aws_iam_role',
    { ...ROLE, permissions_boundary: 'x' },
    '"permissions_boundary" (x) is an invalid ARN: arn: invalid prefix',
  ],
  [
    'aws_iam_policy',
    { policy: '{"a":1,}' },
    `"policy" contains an invalid JSON policy: invalid character '}' looking for beginning of object key string, at byte offset 8`,
  ],
  ['aws_security_group', { name: 'sg-web' }, 'invalid value for name (cannot begin with sg-)'],
  ['aws_security_group_rule', { ...RULE, from_port: 22.5 }, 'Attribute must be a whole number, got 22.5'],
  [
    'aws_instance',
    { ami: 'a', instance_type: 't', metadata_options: [{ http_tokens: 'yes' }] },
    'expected http_tokens to be one of ["optional" "required"], got yes',
  ],
])('%s refuses %j', async (type, block, error) => {
  expect(await errors(type, block)).toEqual([error])
})

test.each([
  [
    'a choice that has no case',
    'aws_lb_listener',
    { load_balancer_arn: '', default_action: [{ type: 'forward' }], protocol: 'http' },
  ],
  ['one of two alternatives', 'aws_secretsmanager_secret', { recovery_window_in_days: 0 }],
  ['the other', 'aws_secretsmanager_secret', { recovery_window_in_days: 7 }],
  ['a name that its error would seem to rule out', 'aws_cloudwatch_metric_stream', { ...STREAM, name: 'stream' }],
  ['an empty ARN', 'aws_iam_role', { ...ROLE, permissions_boundary: '' }],
  ['a name that only starts like an ID', 'aws_security_group', { name: 'sgx' }],
])('accepts %s', async (_, type, block) => {
  expect(await errors(type, block)).toEqual([])
})

test.each([
  ['10.1.2.3/12', '10.0.0.0/12'],
  ['0.0.0.0/0', '0.0.0.0/0'],
  ['2001:DB8:0:1ff::5/56', '2001:db8:0:100::/56'],
  ['::/0', '::/0'],
  ['10.0.0.0/33', undefined],
  ['10.00.0.0/8', undefined],
  ['10.0.0.0', undefined],
  [':::/8', undefined],
])('the network of %s is %s', (text, network) => {
  expect(parseCidr(text)?.network).toBe(network)
})

test('every pattern in the packs compiles, and every format is known', () => {
  const rules = readdirSync('public/catalog')
    .filter((name) => name.endsWith('.checks.json'))
    .flatMap((name) => Object.values(JSON.parse(readFileSync(`public/catalog/${name}`, 'utf8'))))
    .flatMap((checks) => Object.values(checks).flat(2))
  expect(rules.length).toBeGreaterThan(10_000)
  expect(rules.filter(({ format }) => format !== undefined && !(format in FORMATS))).toEqual([])
  for (const pattern of new Set(rules.flatMap((rule) => rule.pattern ?? []))) compile(pattern)
})
