import { describe, expect, it } from 'vitest'
import { aws, edit, play, target } from '../provider/testing/story.ts'
import { scenario } from '../testing/workspace.ts'

describe('the generic cloud', () => {
  it('makes up only what the user cannot set, so that nothing made up reaches the spec', async () => {
    const story = await play(aws('ecr/Repository', 'images', {}))
    const { spec, status } = story.object('images')
    expect(status.atProvider).toMatchObject({
      id: 'images',
      arn: 'arn:aws:ecr:eu-west-1:123456789012:repository/images',
      repositoryUrl: expect.stringMatching(/^https:/),
    })
    expect(Object.keys(spec.forProvider).sort()).toEqual(['imageTagMutability', 'region', 'tags'])
  })

  it.each([
    ['storage.gcp.upbound.io/v1beta1', 'Bucket', { location: 'EU' }, expect.stringMatching(/assets$/)],
    [
      'azure.upbound.io/v1beta1',
      'ResourceGroup',
      { location: 'westeurope' },
      expect.stringMatching(/^\/subscriptions\/.*\/assets$/),
    ],
  ])('serves %s', async (apiVersion, kind, forProvider, id) => {
    const story = await play({ apiVersion, kind, metadata: { name: 'assets' }, spec: { forProvider } })
    expect(story.object('assets').status.atProvider.id).toEqual(id)
    expect([story.verdicts, story.alarms]).toEqual([['settled'], []])
  })

  it('keeps apart objects of one name in two regions, and two whose names it makes up', async () => {
    const metadata = { annotations: { 'crossplane.io/external-name': 'images' } }
    const story = await play(
      aws('ecr/Repository', 'west', {}, { metadata }),
      aws('ecr/Repository', 'east', { region: 'us-east-1' }, { metadata }),
      aws('sqs/Queue', 'one', {}),
      aws('sqs/Queue', 'two', {}),
    )
    expect([story.cloud('aws_ecr_repository').length, story.cloud('aws_sqs_queue').length]).toEqual([2, 2])
  })

  it('replaces a stub identifier with its own', async () => {
    const story = await play(aws('dsql/Cluster', 'ledger', {}))
    expect([story.verdicts, story.summaries('ledger').includes('updated')]).toEqual([['settled'], false])
  })
})

describe('a shared collection', () => {
  const group = aws('ec2/SecurityGroup', 'web', { name: 'web' })
  const rule = (name, port) =>
    aws('ec2/SecurityGroupIngressRule', name, {
      securityGroupIdRef: { name: 'web' },
      ipProtocol: 'tcp',
      fromPort: port,
      toPort: port,
      cidrIpv4: '10.0.0.0/8',
    })
  const ports = (story, phase) =>
    story.cloud('aws_security_group', phase)[0].attributes.ingress.map((r) => Number(r.to_port))

  it("follows its children's creation, update and deletion", async () => {
    const [http, ssh] = [rule('http', 80), rule('ssh', 22)]
    const story = await play(
      group,
      http,
      ssh,
      scenario({ events: [edit(http, { toPort: 81 }), { delete: target(ssh) }] }),
    )
    expect([0, 1, 2].map((phase) => ports(story, phase))).toEqual([[80, 22], [22, 81], [81]])
  })

  it('loses a child whose item is taken away, which is then created again', async () => {
    const wipe = { cloudPatch: { target: target(group), merge: { ingress: [] } } }
    const story = await play(group, rule('http', 80), scenario({ events: [wipe] }))
    const ids = [0, 1].map((phase) => story.cloud('aws_vpc_security_group_ingress_rule', phase)[0].id)
    expect(ids[1]).not.toBe(ids[0])
    expect(ports(story, 1)).toEqual([80])
  })

  it('refuses the same item twice', async () => {
    const story = await play(group, rule('http', 80), rule('again', 80))
    expect(story.finding('cloud-refuses').message).toContain('InvalidPermission.Duplicate')
  })

  it('takes in a child that was there before its parent', async () => {
    const story = await play(
      aws('iam/RolePolicyAttachment', 'link', { role: 'worker', policyArn: 'arn:aws:iam::aws:policy/Read' }),
      aws('iam/Role', 'worker', { assumeRolePolicy: '{"Version": "2012-10-17"}' }),
    )
    expect(story.object('worker').status.atProvider.managedPolicyArns).toEqual(['arn:aws:iam::aws:policy/Read'])
  })
})
