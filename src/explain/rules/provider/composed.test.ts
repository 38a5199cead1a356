import { expect, it } from 'vitest'
import { aws, play, scenario, vpc } from '../../../simulate/provider/testing/story.ts'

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

it('explains a resource that never gets past its reference', async () => {
  const story = await play(aws('ec2/InternetGateway', 'door', { vpcIdRef: { name: 'gone' } }))
  expect(story.alarms).toEqual(['reference-unresolved'])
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
