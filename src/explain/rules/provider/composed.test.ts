import { expect, it } from 'vitest'
import { aws, named, play, vpc } from '../../../simulate/provider/testing/story.ts'
import { scenario } from '../../../simulate/testing/workspace.ts'

const XR = { apiVersion: 'example.org/v1', kind: 'XLab', metadata: { name: 'lab' }, spec: {} }

function composition(...resources) {
  const bases = resources.map(([{ metadata, ...base }, ...patches]) => ({ name: metadata.name, base, patches }))
  return {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    metadata: { name: 'lab' },
    spec: { compositeTypeRef: { apiVersion: XR.apiVersion, kind: XR.kind }, resources: bases },
  }
}

const exported = (fromFieldPath) => ({ type: 'ToCompositeFieldPath', fromFieldPath, toFieldPath: 'status.shared' })
const imported = (field, more) => ({
  fromFieldPath: 'status.shared',
  toFieldPath: `spec.forProvider.${field}`,
  ...more,
})

it('blames the patch whose value arrives after the creation, and is quiet once it is required', async () => {
  const group = (more) =>
    composition(
      [vpc('net'), exported('status.atProvider.id')],
      [aws('ec2/SecurityGroup', 'group', { name: 'group' }), imported('vpcId', more)],
    )
  const early = await play(XR, group())
  expect(early.finding('needs-replacement').message).toContain('It was created before this value arrived')
  expect(early.lineOf('needs-replacement')).toBe('- fromFieldPath: status.shared')
  const held = await play(XR, group({ policy: { fromFieldPath: 'Required' } }))
  expect([held.verdicts, held.alarms]).toEqual([['settled'], []])
})

it('is quiet about a creation that fails only until a patch arrives', async () => {
  const part = aws('ec2/Subnet', 'part', { cidrBlock: '10.0.1.0/24' })
  const story = await play(XR, composition([vpc('net'), exported('status.atProvider.id')], [part, imported('vpcId')]))
  expect([story.verdicts, story.alarms]).toEqual([['settled'], []])
})

it('names the writer of a field that is fed its own opposite', async () => {
  const transforms = [{ type: 'map', map: { up: 'down', down: 'up' } }]
  const role = aws('iam/Role', 'role', { assumeRolePolicy: '{"Version": "2012-10-17"}', description: 'up' })
  const story = await play(
    XR,
    composition([role, exported('status.atProvider.description'), imported('description', { transforms })]),
  )
  expect(story.verdicts).toEqual(['looping'])
  expect(story.finding('spec-keeps-changing').message).toMatch(
    /XLab lab writes "(up|down)" and XLab lab writes "(up|down)"/,
  )
})

it("passes on the Terraform CLI's complaint about what the user wrote", async () => {
  const rule = { networkAclId: 'acl-0aaa', ruleNumber: 7, protocol: 'TCP', ruleAction: 'deny', cidrBlock: '0.0.0.0/0' }
  const story = await play(aws('ec2/NetworkACLRule', 'web', rule), scenario({ client: 'cli' }))
  expect(story.lineOf('terraform-rejects-config')).toBe('protocol: TCP')
})

it.each([
  ['info', 'may live elsewhere', { vpcIdRef: { name: 'shared' } }, []],
  ['info', 'may match elsewhere', { vpcIdSelector: { matchLabels: { a: 'b' } } }, []],
  ['warning', 'is not the one that is here', { vpcIdRef: { name: 'gone' } }, [vpc('net')]],
  ['warning', 'must have the same controller', { vpcIdSelector: { matchControllerRef: true } }, []],
])('gives %s for a reference whose target %s', async (severity, _, fields, others) => {
  const story = await play(aws('ec2/InternetGateway', 'door', fields), ...others)
  expect(story.finding('reference-unresolved').severity).toBe(severity)
})

it('only notes the replacement of an object that was made for a placeholder', async () => {
  const member = aws('rds/ProxyTarget', 'member', {
    dbProxyName: 'p',
    targetGroupName: 'g',
    dbClusterIdentifier: 'tbd',
  })
  const cluster = aws('rds/Cluster', 'cluster', { engine: 'aurora-postgresql' })
  const story = await play(
    XR,
    composition([cluster, exported('status.atProvider.id')], [member, imported('dbClusterIdentifier')]),
  )
  expect([story.alarms, story.finding('needs-replacement').message]).toEqual([
    [],
    expect.stringContaining('"tbd" to exist'),
  ])
})

it('names the patch that leaves a connection Secret without a name', async () => {
  const net = vpc('net', { spec: { writeConnectionSecretToRef: { namespace: 'a' } } })
  const patch = { fromFieldPath: 'spec.secret', toFieldPath: 'spec.writeConnectionSecretToRef.name' }
  const story = await play(XR, composition([net, patch]))
  expect(story.finding('managed-resource-fails').message).toMatch(/has no spec.write.*name.* finds no spec.secret/)
})

it('warns of a chosen external name where the cloud gives the ID', async () => {
  const patch = { fromFieldPath: 'metadata.name', toFieldPath: 'metadata.annotations[crossplane.io/external-name]' }
  expect((await play(XR, composition([vpc('net'), patch]))).alarms).toEqual(['external-name-fought-over'])
  expect((await play(XR, composition([aws('s3/Bucket', 'files', {}), patch]))).alarms).toEqual([])
})

it('says when two resources stand for one cloud object', async () => {
  const bucket = (name) => aws('s3/Bucket', name, {}, { metadata: named('shared') })
  const story = await play(bucket('one'), bucket('two'))
  expect(story.finding('two-owners').message).toContain('one cloud object, "shared"')
})

it.each([
  ['spec.network', 'error'],
  ['status.network', 'info'],
])('traces a missing argument to the patch that finds no %s', async (fromFieldPath, severity) => {
  const part = aws('ec2/Subnet', 'part', { cidrBlock: '10.0.1.0/24' })
  const story = await play(XR, composition([part, imported('vpcId', { fromFieldPath })]))
  expect(story.finding('cloud-refuses').severity).toBe(severity)
  expect(story.lineOf('cloud-refuses')).toBe(`- fromFieldPath: ${fromFieldPath}`)
})
