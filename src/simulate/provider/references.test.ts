import { describe, expect, it } from 'vitest'
import { scenario } from '../testing/workspace.ts'
import { aws, condition, externalName, play, subnet, target, vpc } from './testing/story.ts'

const labelled = (labels) => ({ metadata: { labels } })
const inNamespace = (resource, namespace) => ({
  ...resource,
  apiVersion: resource.apiVersion.replace('.upbound', '.m.upbound'),
  metadata: { ...resource.metadata, namespace },
})

describe('references and selectors', () => {
  it('wait for the target, then write the value and the reference', async () => {
    const story = await play(
      subnet('part', { vpcIdSelector: { matchLabels: { tier: 'b' } } }),
      vpc('first', labelled({ tier: 'a' })),
      vpc('second', labelled({ tier: 'b' })),
    )
    expect(story.summaries('part').slice(0, 3)).toEqual(['waiting', 'waiting', 'created'])
    expect(story.object('part').spec.forProvider).toMatchObject({
      vpcId: externalName(story.object('second')),
      vpcIdRef: { name: 'second' },
    })
    expect([story.verdicts, story.alarms]).toEqual([['settled'], []])
  })

  it.each([
    [
      { vpcIdRef: { name: 'lba' } },
      'cannot get referenced resource: VPC.ec2.aws.upbound.io "lba" not found',
      'no VPC named "lba"',
    ],
    [
      { vpcIdSelector: { matchLabels: { tier: 'z' } } },
      'no resources matched selector',
      'None has the labels {tier: "z"}',
    ],
    [{ vpcIdSelector: { matchControllerRef: true } }, 'no resources matched selector', 'lab would match, but'],
  ])('fail for %j', async (fields, cause, advice) => {
    const story = await play(vpc('lab'), subnet('part', fields))
    expect(condition(story.object('part'), 'Synced').message).toBe(
      `cannot resolve references: mg.Spec.ForProvider.VPCID: ${cause}`,
    )
    expect(story.finding('reference-unresolved').message).toContain(advice)
  })

  it('tolerate a miss when optional', async () => {
    const story = await play(
      aws('ec2/InternetGateway', 'door', { vpcIdSelector: { policy: { resolution: 'Optional' } } }),
    )
    expect(story.verdicts).toEqual(['settled'])
  })

  it('look in their own namespace unless they name another', async () => {
    const referring = (vpcIdRef) =>
      play(inNamespace(vpc('lab'), 'net'), inNamespace(subnet('part', { vpcIdRef }), 'app'))
    expect((await referring({ name: 'lab' })).verdicts).toEqual(['failing'])
    expect((await referring({ name: 'lab', namespace: 'net' })).verdicts).toEqual(['settled'])
  })

  it('read an ARN from the status of the target', async () => {
    const policy = '{"Version": "2012-10-17", "Statement": []}'
    const story = await play(
      aws('iam/Policy', 'read', { policy }),
      aws('iam/RolePolicyAttachment', 'link', { role: 'worker', policyArnRef: { name: 'read' } }),
    )
    expect(story.object('link').spec.forProvider.policyArn).toBe('arn:aws:iam::123456789012:policy/read')
  })

  it('offer a stand-in for a target that lives outside the workspace', async () => {
    const gateway = aws('ec2/InternetGateway', 'door', { vpcIdSelector: { matchLabels: { tier: 'a' } } })
    const story = await play(gateway)
    expect((await story.afterFix('reference-unresolved')).verdicts).toEqual(['settled'])
  })
})

describe('a field that was resolved', () => {
  const group = (policy) =>
    aws('rds/SubnetGroup', 'group', { subnetIdSelector: { matchLabels: { tier: 'db' }, policy } })
  const member = (name) => subnet(name, { vpcId: 'vpc-0aaa' }, labelled({ tier: 'db' }))
  const later = scenario({ events: [{ apply: member('two') }] })

  it('misses a later match, and is told', async () => {
    const story = await play(member('one'), group(), later)
    expect(story.object('group').spec.forProvider.subnetIds).toHaveLength(1)
    expect(story.finding('reference-not-resolved-again').message).toContain(externalName(story.object('two')))
    const mended = await story.afterFix('reference-not-resolved-again')
    expect([mended.object('group').spec.forProvider.subnetIds.length, mended.alarms]).toEqual([2, []])
  })

  it('takes it under resolve: Always', async () => {
    const story = await play(member('one'), group({ resolve: 'Always' }), later)
    expect(story.cloud('aws_db_subnet_group')[0].attributes.subnet_ids).toHaveLength(2)
    expect(story.alarms).toEqual([])
  })

  it('keeps the ID of a target that was created again', async () => {
    const firewall = aws('ec2/SecurityGroup', 'firewall', { name: 'firewall' })
    const rule = { type: 'ingress', protocol: 'tcp', fromPort: 22, toPort: 22, cidrBlocks: ['10.0.0.0/8'] }
    const story = await play(
      firewall,
      aws('ec2/SecurityGroupRule', 'ssh', { ...rule, securityGroupIdRef: { name: 'firewall' } }),
      scenario({ events: [{ cloudDelete: target(firewall) }] }),
    )
    expect(story.verdicts).toEqual(['settled', 'failing'])
    expect(story.finding('cloud-refuses').message).toContain(externalName(story.object('firewall', 0)))
    expect(story.alarms).toContain('reference-not-resolved-again')
  })
})
