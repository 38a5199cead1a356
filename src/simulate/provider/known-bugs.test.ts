import { describe, expect, it } from 'vitest'
import { scenario } from '../testing/workspace.ts'
import { aws, condition, edit, externalName, play, subnet, target, vpc } from './testing/story.ts'

// Each bug is shown on another kind, or under other names, than the report that it is known from.

const jet = (resource) => ({ ...resource, apiVersion: 'ec2.aws.jet.crossplane.io/v1alpha2' })
const TRUST = '{"Version": "2012-10-17", "Statement": []}'

describe('late initialization that breaks the configuration', () => {
  const group = aws('ec2/SecurityGroup', 'pings', { name: 'pings', vpcId: 'vpc-0aaa' })
  const rule = aws('ec2/SecurityGroupRule', 'low', {
    securityGroupIdRef: { name: 'pings' },
    type: 'egress',
    protocol: 'udp',
    fromPort: 0,
    toPort: 53,
    cidrBlocks: ['10.0.0.0/8'],
  })
  const removal = scenario({ events: [{ delete: target(group) }] })

  it('drops a zero port, and blocks deletion', async () => {
    const story = await play(jet(group), jet(rule), removal)
    expect(story.verdicts).toEqual(['failing', 'failing'])
    expect(condition(story.object('pings'), 'Synced').message).toBe(
      'observe failed: cannot run refresh: refresh failed: Missing required argument: ' +
        'The argument "egress.0.from_port" is required, but no definition was found.',
    )
    expect(story.finding('late-init-breaks-config').message).toContain('dropped fromPort: 0,')
    expect(story.alarms).toContain('deletion-blocked')
  })

  it('goes unseen by a client that does not validate', async () => {
    expect((await play(jet(group), jet(rule), scenario({ client: 'sdk' }))).verdicts).toEqual(['settled'])
  })

  it('copies two arguments that conflict', async () => {
    const story = await play(jet(aws('ec2/SecurityGroup', 'edge', { namePrefix: 'edge-' })))
    expect(story.finding('late-init-breaks-config').message).toContain(
      'added name to SecurityGroup edge beside your namePrefix',
    )
  })
})

describe('two owners of one collection', () => {
  const table = aws('ec2/RouteTable', 'main', {
    vpcId: 'vpc-0aaa',
    route: [{ cidrBlock: '0.0.0.0/0', gatewayId: 'igw-1' }],
  })
  const route = aws('ec2/Route', 'office', {
    routeTableIdRef: { name: 'main' },
    destinationCidrBlock: '192.168.0.0/16',
    gatewayId: 'igw-1',
  })

  it.each([
    ['inTurn', 'every round'],
    ['observeFirst', 'every 2 rounds'],
  ])('undo each other when run %s', async (schedule, period) => {
    const story = await play(table, route, scenario({ presets: ['inline-rules'], schedule }))
    expect(story.verdicts).toEqual(['looping'])
    expect(story.finding('two-owners').message).toContain(`RouteTable main and Route office both own route`)
    expect(story.finding('two-owners').message).toContain(period)
  })

  it('fight over a whole value too', async () => {
    const policy = (Sid) => JSON.stringify({ Version: '2012-10-17', Statement: [{ Sid }] })
    const story = await play(
      aws('sqs/Queue', 'jobs', { name: 'jobs', policy: policy('a') }),
      aws('sqs/QueuePolicy', 'access', { queueUrlRef: { name: 'jobs' }, policy: policy('b') }),
    )
    expect([story.verdicts, story.alarms]).toEqual([['looping'], ['two-owners']])
  })

  it('arise unprompted where late initialization adopts the first item', async () => {
    const entry = (name, cidr) =>
      aws('ec2/ManagedPrefixListEntry', name, { prefixListIdRef: { name: 'offices' }, cidr })
    const story = await play(
      aws('ec2/ManagedPrefixList', 'offices', { name: 'offices', addressFamily: 'IPv4', maxEntries: 5 }),
      entry('north', '10.1.0.0/16'),
      scenario({ events: [{ apply: entry('south', '10.2.0.0/16') }] }),
    )
    expect(story.verdicts).toEqual(['settled', 'looping'])
    expect(story.finding('two-owners').message).toContain('added by late initialization')
  })

  it('do not arise where the inline field is only in the status', async () => {
    const story = await play(aws('ec2/RouteTable', 'main', { vpcId: 'vpc-0aaa' }), route)
    expect([story.verdicts, story.alarms]).toEqual([['settled'], []])
    expect(story.object('main').status.atProvider.route).toMatchObject([{ cidrBlock: '192.168.0.0/16' }])
  })
})

it('two spellings of a protocol never agree, until the fix is applied', async () => {
  const rule = { networkAclId: 'acl-0aaa', ruleNumber: 7, protocol: '17', ruleAction: 'deny', cidrBlock: '0.0.0.0/0' }
  const story = await play(aws('ec2/NetworkACLRule', 'dns', rule), scenario({ presets: ['nacl-protocol-names'] }))
  expect(condition(story.object('dns'), 'Synced').message).toContain('"protocol" from "udp" to "17"')
  expect((await story.afterFix('two-spellings')).verdicts).toEqual(['settled'])
})

describe('a state function that runs twice', () => {
  const server = aws('ec2/Instance', 'web', {
    ami: 'ami-1',
    instanceType: 'm5.large',
    userData: '#!/bin/bash\necho hello\n',
  })

  it('sends the hash, and shows no diff', async () => {
    const story = await play(server, scenario({ presets: ['upjet-1.1.0'] }))
    expect(story.cloud('aws_instance')[0].attributes.user_data).toBe('7ab9e1ebee7aa7f6ab88b6001c017d19c3e27d14')
    expect(story.object('web').status.atProvider.userData).toBe('779044ebcb0c0469e10129bfdc8855794c540f75')
    expect([story.verdicts, story.alarms]).toEqual([['settled'], ['cloud-differs-from-spec']])
  })

  it.each([
    { presets: ['upjet-1.1.0'], upjet: { applyStateFuncToParams: false } },
    { upjet: { applyStateFuncToParams: true } },
  ])('needs both the switch and the hash: %j', async (settings) => {
    const story = await play(server, scenario(settings))
    expect(story.cloud('aws_instance')[0].attributes.user_data).toBe(server.spec.forProvider.userData)
    expect(story.alarms).toEqual([])
  })
})

describe('an external name that the provider does not save', () => {
  const part = subnet('part', { vpcId: 'vpc-0aaa' })
  const events = [{ cloudDelete: target(part) }, { restartProvider: {} }]

  it('goes stale when written only once, and a restart leaks the object', async () => {
    const story = await play(part, scenario({ events, upjet: { externalNameWrite: 'ifEmpty' } }))
    expect([0, 1, 2].map((phase) => story.cloud('aws_subnet', phase).length)).toEqual([1, 1, 2])
    expect(story.finding('stale-external-name').message).toContain(externalName(story.object('part', 0)))
    expect(story.finding('unmanaged-cloud-object').message).toContain(story.cloud('aws_subnet', 1)[0].id)
  })

  it('is overwritten today', async () => {
    const story = await play(part, scenario({ events }))
    expect(story.cloud('aws_subnet').map(({ id }) => id)).toEqual([externalName(story.object('part'))])
    expect(story.alarms).toEqual([])
  })

  it('is lost without LateInitialize, except by the CLI client', async () => {
    const lab = vpc('lab', { spec: { managementPolicies: ['Observe', 'Create', 'Update', 'Delete'] } })
    expect((await play(lab)).alarms).toEqual(['external-name-not-saved'])
    expect((await play(lab, scenario({ client: 'cli' }))).alarms).toEqual([])
  })

  it('is lost in a restart just after the creation', async () => {
    const story = await play(vpc('lab'), scenario({ events: [{ restartProvider: {}, after: 1 }] }))
    expect(story.cloud('aws_vpc')).toHaveLength(2)
    expect(story.alarms).toEqual(['unmanaged-cloud-object'])
  })
})

describe("late initialization against the user's intent", () => {
  it('makes an initial value permanent', async () => {
    const story = await play(
      aws('sqs/Queue', 'jobs', { name: 'jobs' }, { spec: { initProvider: { delaySeconds: 5 } } }),
    )
    expect(story.lineOf('late-init-overrides-init-provider')).toBe('delaySeconds: 5')
  })

  it('puts back a field that was removed', async () => {
    const role = aws('iam/Role', 'worker', { assumeRolePolicy: TRUST, description: 'Works' })
    const story = await play(role, scenario({ events: [edit(role, { description: null })] }))
    expect(story.cloud('aws_iam_role')[0].attributes.description).toBe('Works')
    expect(story.lineOf('late-init-restores-field')).toBe('description: Works')
  })
})

it('a policy with no version is updated for ever', async () => {
  const story = await play(aws('iam/Policy', 'read', { policy: '{"Statement": []}' }))
  expect(story.verdicts).toEqual(['looping'])
  expect(story.finding('cloud-never-agrees').message).toContain('adds Version: "2008-10-17" to policy')
})

it.each([
  ['worker', 'For ${aws:username}', 'Extra characters after interpolation expression'],
  ['worker', 'In ${HOME}', 'Invalid reference'],
  ['worker.one', 'Plain', 'Invalid resource name'],
])('only the CLI client stumbles over %s, %s', async (name, description, summary) => {
  const role = aws('iam/Role', name, { assumeRolePolicy: TRUST, description })
  expect((await play(role, scenario({ client: 'cli' }))).finding('terraform-rejects-config').message).toContain(summary)
  expect((await play(role)).verdicts).toEqual(['settled'])
})
