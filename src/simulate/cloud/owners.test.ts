import { describe, expect, it } from 'vitest'
import { aws, edit, named, play } from '../provider/testing/story.ts'
import { scenario } from '../testing/workspace.ts'

describe('a creation that is refused halfway', () => {
  const rule = (toPort) => ({ ingress: [{ protocol: '-1', fromPort: 0, toPort, cidrBlocks: ['10.0.0.0/8'] }] })
  const group = aws('ec2/SecurityGroup', 'web', { name: 'web', ...rule(65535) })
  const story = (client, ...events) =>
    play(group, scenario({ presets: ['inline-rules'], client, events: [edit(group, rule(0)), ...events] }))

  it('leaves one object without its rules, which a corrected spec completes', async () => {
    const { verdicts, cloud } = await story('sdk')
    expect(verdicts).toEqual(['failing', 'settled'])
    expect(cloud('aws_security_group', 0).map(({ attributes }) => attributes.ingress)).toEqual([undefined])
    expect(cloud('aws_security_group')).toMatchObject([{ attributes: { ingress: [{ to_port: 0 }] } }])
  })

  it('is tainted under the CLI client, until a restart loses the state', async () => {
    const { verdicts, cloud, finding } = await story('cli', { restartProvider: {} })
    expect(verdicts).toEqual(['failing', 'failing', 'settled'])
    expect(finding('cloud-refuses').message).toMatch(/must both be 0.*tainted/)
    expect(cloud('aws_security_group')).toHaveLength(1)
  })
})

describe('two owners', () => {
  it('are named when undoing the other would replace the object', async () => {
    const disk = { deviceName: '/dev/sdf', volumeSize: 5 }
    const { verdicts, finding } = await play(
      aws('ec2/Instance', 'box', { ami: 'ami-1', instanceType: 't3.micro', ebsBlockDevice: [disk] }),
      aws('ec2/VolumeAttachment', 'data', { instanceIdRef: { name: 'box' }, deviceName: '/dev/sdg', volumeId: 'v' }),
    )
    expect(verdicts).toEqual(['failing'])
    expect(finding('two-owners').message).toMatch(/^Instance box and VolumeAttachment data both own ebsBlockDevice/)
  })

  it('loop when the parent takes the place of a child that cannot be updated', async () => {
    const { verdicts } = await play(
      aws('ec2/EIP', 'address', { instance: 'i-01' }),
      aws('ec2/EIPAssociation', 'other', { allocationIdRef: { name: 'address' }, instanceId: 'i-02' }),
    )
    expect(verdicts).toEqual(['looping'])
  })

  it('go by the names that their Composition gives them', async () => {
    const type = { apiVersion: 'example.org/v1', kind: 'App' }
    const base = (kind, fields, metadata) => ({ ...aws(kind, '', fields), metadata })
    const resources = [
      {
        name: 'role',
        base: base('iam/Role', { assumeRolePolicy: '{"Version":"1"}', managedPolicyArns: ['a'] }, named('r')),
      },
      { name: 'extra', base: base('iam/RolePolicyAttachment', { role: 'r', policyArn: 'b' }) },
    ]
    const { finding } = await play(
      { ...type, metadata: { name: 'app' }, spec: {} },
      {
        apiVersion: 'apiextensions.crossplane.io/v1',
        kind: 'Composition',
        metadata: { name: 'app' },
        spec: { compositeTypeRef: type, resources },
      },
    )
    expect(finding('two-owners').message).toMatch(/^Role app-\w+ \(role\) and RolePolicyAttachment app-\w+ \(extra\)/)
  })
})
