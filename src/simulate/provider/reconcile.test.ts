import { describe, expect, it } from 'vitest'
import { scenario } from '../testing/workspace.ts'
import { aws, condition, edit, externalName, named, play, REGION, target, vpc } from './testing/story.ts'

const decoded = (secret) => Object.fromEntries(Object.entries(secret.data).map(([key, value]) => [key, atob(value)]))
const withPolicies = (...managementPolicies) => ({ spec: { managementPolicies } })

describe('the life of a resource', () => {
  it('is created, named, observed and left alone', async () => {
    const story = await play(vpc('lab'))
    const lab = story.object('lab')
    expect(story.summaries('lab')).toEqual(['created', 'late-initialized', 'observed', 'quiet'])
    expect(externalName(lab)).toMatch(/^vpc-[\da-f]{17}$/)
    expect(lab.status.atProvider.arn).toBe(`arn:aws:ec2:${REGION}:123456789012:vpc/${externalName(lab)}`)
    expect(lab.status.conditions.map(({ type, reason }) => `${type} ${reason}`)).toEqual([
      'Ready Available',
      'Synced ReconcileSuccess',
      'LastAsyncOperation Success',
    ])
    expect(lab.spec.forProvider).toMatchObject({
      instanceTenancy: 'default',
      tags: { 'crossplane-kind': 'vpc.ec2.aws.upbound.io', 'crossplane-name': 'lab' },
    })
    expect(new Set(story.run.trace.writes.map(({ place }) => place.store))).toEqual(
      new Set(['cluster', 'config', 'state', 'cloud']),
    )
    expect(story.alarms).toEqual([])
  })

  it('sends an edit to the cloud, and undoes drift', async () => {
    const lab = vpc('lab')
    const drift = { cloudPatch: { target: target(lab), merge: { tags: { team: 'other', stray: 'x' } } } }
    const story = await play(lab, scenario({ events: [edit(lab, { tags: { team: 'net' } }), drift] }))
    for (const phase of [1, 2]) {
      const { tags, tags_all } = story.cloud('aws_vpc', phase)[0].attributes
      expect([tags.team, tags.stray, tags_all]).toEqual(['net', undefined, tags])
    }
  })

  it.each([
    [{}, 0, undefined],
    [{ deletionPolicy: 'Orphan' }, 1, 'info'],
    [{ managementPolicies: ['Observe', 'Create', 'Update', 'LateInitialize'] }, 1, 'info'],
    [{ managementPolicies: ['Observe', 'Create', 'Delete', 'LateInitialize'], deletionPolicy: 'Orphan' }, 0, undefined],
  ])('under %j leaves %i in the cloud when deleted', async (spec, left, severity) => {
    const lab = vpc('lab', { spec })
    const story = await play(lab, scenario({ events: [{ delete: target(lab) }] }))
    expect(story.object('lab')).toBeUndefined()
    expect(story.cloud('aws_vpc')).toHaveLength(left)
    expect(story.finding('orphaned-cloud-object')?.severity).toBe(severity)
  })

  it('refuses an unsupported set of policies', async () => {
    const story = await play(vpc('lab', withPolicies('Create', 'Update')))
    expect(condition(story.object('lab'), 'Synced').message).toBe(
      '`spec.managementPolicies` is set to a value([Create Update]) which is not supported. Check docs for supported policies',
    )
    expect(story.cloud('aws_vpc')).toEqual([])
  })

  it.each([withPolicies(), { metadata: { annotations: { 'crossplane.io/paused': 'true' } } }])(
    'is paused by %j',
    async (more) => {
      const story = await play(vpc('lab', more))
      expect(condition(story.object('lab'), 'Synced').reason).toBe('ReconcilePaused')
      expect(story.cloud('aws_vpc')).toEqual([])
    },
  )

  it('stops at a creation whose result is unknown', async () => {
    const annotations = { 'crossplane.io/external-create-pending': '2023-05-01T00:00:00Z' }
    const story = await play(vpc('lab', { metadata: { annotations } }))
    expect(condition(story.object('lab'), 'Synced').message).toMatch(/^cannot determine creation result/)
  })

  it('stays Synced over drift that it may not correct', async () => {
    const lab = vpc('lab', withPolicies('Observe', 'Create', 'LateInitialize'))
    const drift = { cloudPatch: { target: target(lab), merge: { enable_dns_support: false } } }
    const story = await play(lab, scenario({ events: [drift] }))
    expect(story.verdicts).toEqual(['settled', 'settled'])
    expect(story.finding('drift-left-alone').message).toContain('enableDnsSupport')
  })

  it('keeps failing to create until a required argument arrives', async () => {
    const part = aws('ec2/Subnet', 'part', { cidrBlock: '10.0.1.0/24' })
    const story = await play(part, scenario({ events: [edit(part, { vpcId: 'vpc-0aaa' })] }))
    expect(story.verdicts).toEqual(['failing', 'settled'])
    expect(condition(story.object('part', 0), 'Synced').message).toMatch(
      /^create failed: async create failed: failed to create the resource: \[\{0 .*vpc_id {2}\[\]\}\]$/,
    )
    expect(condition(story.object('part', 0), 'LastAsyncOperation').reason).toBe('AsyncCreateFailure')
    expect(story.finding('cloud-refuses').severity).toBe('warning')
  })
})

describe('a change that needs replacement', () => {
  const lab = vpc('lab')
  const events = [edit(lab, { cidrBlock: '10.9.0.0/16', tags: { team: 'net' } })]

  it('is refused by the in-process client, along with every other change', async () => {
    const story = await play(lab, scenario({ events }))
    expect(condition(story.object('lab'), 'Synced').message).toBe(
      'update failed: async update failed: refuse to update the external resource because the following update ' +
        'requires replacing it: cannot change the value of the argument "cidr_block" from "10.0.0.0/16" to "10.9.0.0/16"',
    )
    expect(story.cloud('aws_vpc')[0].attributes.tags.team).toBeUndefined()
    expect(story.lineOf('needs-replacement')).toBe('cidrBlock: 10.9.0.0/16')
  })

  it('trips prevent_destroy under the CLI client', async () => {
    const story = await play(lab, scenario({ events, client: 'cli' }))
    expect(condition(story.object('lab'), 'Synced').message).toMatch(
      /^observe failed: cannot run plan: plan failed: Instance cannot be destroyed: Resource aws_vpc\.lab has/,
    )
    expect(story.alarms).toEqual(['needs-replacement'])
  })
})

describe('objects that exist already', () => {
  const cloud = [{ type: 'aws_vpc', id: 'vpc-0abc', attributes: { enable_dns_hostnames: true } }]

  it("imports from the Scenario's cloud by external name", async () => {
    const story = await play(vpc('lab', { metadata: named('vpc-0abc') }), scenario({ cloud }))
    expect(story.summaries('lab')).not.toContain('created')
    expect(story.cloud('aws_vpc').map(({ id }) => id)).toEqual(['vpc-0abc'])
    expect(story.object('lab').spec.forProvider.enableDnsHostnames).toBe(true)
    expect(story.object('lab').status.atProvider.arn).toContain(REGION)
    expect(story.alarms).toEqual([])
  })

  it('finds absent what the Scenario does not list', async () => {
    const story = await play(
      vpc('lab', { metadata: named('vpc-0def'), ...withPolicies('Observe') }),
      scenario({ cloud }),
    )
    expect(condition(story.object('lab'), 'Synced').message).toBe('observe failed: external resource does not exist')
  })

  it.each([
    ['an observed one', { metadata: named('main'), ...withPolicies('Observe') }, 'main'],
    ['one named by a cloud ID', { metadata: named('vpc-0abc') }, 'vpc-0abc'],
    [
      'a live one',
      { metadata: named('vpc-0abc'), status: { atProvider: { id: 'vpc-0abc', ownerId: '1' } } },
      'vpc-0abc',
    ],
  ])('does not create %s', async (_, more, id) => {
    const story = await play(vpc('lab', more))
    expect(story.summaries('lab')).not.toContain('created')
    expect(story.object('lab').status.atProvider).toMatchObject({ id, ...more.status?.atProvider })
    expect([story.verdicts, story.alarms]).toEqual([['settled'], []])
  })

  it('takes its own result back as it is, though a status shows absent blocks as empty ones', async () => {
    const analyzer = aws(
      'accessanalyzer/Analyzer',
      'audit',
      {},
      { apiVersion: 'accessanalyzer.aws.upbound.io/v1beta2' },
    )
    const live = (await play(analyzer)).object('audit')
    expect(live.status.atProvider.configuration).toEqual({})
    const story = await play(live)
    expect([story.verdicts, story.summaries('audit').includes('updated')]).toEqual([['settled'], false])
  })

  it('creates one whose external name is no ID, and overwrites the name', async () => {
    const story = await play(vpc('lab', { metadata: named('main') }))
    expect(externalName(story.object('lab'))).toMatch(/^vpc-/)
  })

  it('names the mistakes in a Scenario', async () => {
    const seeds = [
      { type: 'aws_vpcs', id: 'a' },
      { type: 'aws_vpc', id: 'b', attributes: { cidrBlock: '10.0.0.0/8' } },
    ]
    const story = await play(vpc('lab'), scenario({ presets: ['inline-rule'], cloud: seeds }))
    expect(story.alarms).toEqual(['unknown-preset', 'unknown-cloud-type', 'unknown-cloud-attribute'])
    expect((await story.afterFix('unknown-preset')).finding('unknown-preset')).toBeUndefined()
  })
})

describe('connection details', () => {
  const spec = { writeConnectionSecretToRef: { name: 'conn', namespace: 'apps' } }

  it('hold sensitive attributes, the keys of the kind, and a generated password', async () => {
    const database = aws(
      'rds/Instance',
      'orders',
      {
        engine: 'postgres',
        instanceClass: 'db.t3.micro',
        username: 'admin',
        autoGeneratePassword: true,
        passwordSecretRef: { name: 'password', namespace: 'apps', key: 'value' },
      },
      { spec, apiVersion: 'rds.aws.upbound.io/v1beta3' },
    )
    const story = await play(database)
    const password = decoded(story.object('password')).value
    const details = decoded(story.object('conn'))
    expect(password).toHaveLength(27)
    expect(details).toMatchObject({ username: 'admin', port: '5432', password, 'attribute.password': password })
    expect(details.endpoint).toBe(`${details.host}:5432`)
    expect(story.object('orders').status.atProvider.password).toBeUndefined()
  })

  it("are not written over someone else's Secret", async () => {
    const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'conn', namespace: 'apps' }, type: 'Opaque' }
    const story = await play(secret, aws('s3/Bucket', 'files', {}, { spec }))
    expect(condition(story.object('files'), 'Synced').message).toBe(
      'cannot create or update connection secret: refusing to modify uncontrolled secret of type "Opaque"',
    )
  })
})

it('sends a changed Secret to the cloud, though the spec is the same', async () => {
  const secret = (value) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'key', namespace: 'apps' },
    stringData: { value },
  })
  const valueSecretRef = { name: 'key', namespace: 'apps', key: 'value' }
  const story = await play(
    secret('old'),
    aws('ssm/Parameter', 'token', { type: 'SecureString', valueSecretRef }),
    scenario({ events: [{ apply: secret('new') }] }),
  )
  expect([0, 1].map((phase) => story.cloud('aws_ssm_parameter', phase)[0].attributes.value)).toEqual(['old', 'new'])
})

it('finds an object that has no Terraform ID again after a restart', async () => {
  const endpoint = aws('bedrockagentcore/AgentRuntimeEndpoint', 'door', { name: 'live', agentRuntimeId: 'agent-1' })
  const story = await play(endpoint, scenario({ events: [{ restartProvider: {} }] }))
  expect([story.cloud('aws_bedrockagentcore_agent_runtime_endpoint').length, story.alarms]).toEqual([1, []])
})

it("gives a GCP resource the link that others' references expect", async () => {
  const metadata = { name: 'lab' }
  const story = await play({
    apiVersion: 'compute.gcp.upbound.io/v1beta1',
    kind: 'Network',
    metadata,
    spec: { forProvider: {} },
  })
  expect(story.object('lab').status.atProvider.selfLink).toBe(
    'https://www.googleapis.com/compute/v1/projects/example-project/global/networks/lab',
  )
})
