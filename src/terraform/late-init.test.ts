import { expect, test } from 'vitest'
import { lateInitialized } from './late-init.ts'
import { aws, clusterScoped, factsFor } from './testing/kinds.ts'

async function fill(resource, state) {
  const result = lateInitialized(await factsFor(resource), resource, state)
  return { ...result, forProvider: result.resource.spec.forProvider }
}

test('fills unset fields, but not zeros, status-only fields or the inside of a set map', async () => {
  const state = {
    arn: 'a',
    instance_tenancy: 'default',
    enable_dns_support: true,
    ipv6_netmask_length: 0,
    tags: { a: '1', b: '2' },
  }
  const { forProvider, paths, changed } = await fill(
    aws('ec2/VPC', { enableDnsSupport: false, tags: { a: '1' } }),
    state,
  )
  expect(forProvider).toEqual({ enableDnsSupport: false, instanceTenancy: 'default', tags: { a: '1' } })
  expect(paths).toEqual([['spec', 'forProvider', 'instanceTenancy']])
  expect(changed).toBe(true)
})

test('strips zeros inside the blocks that it copies', async () => {
  const state = { egress: [{ protocol: '-1', from_port: 0, to_port: 0, self: false, cidr_blocks: ['0.0.0.0/0'] }] }
  const { forProvider } = await fill(aws('ec2/DefaultSecurityGroup', {}), state)
  expect(forProvider.egress).toEqual([{ protocol: '-1', cidrBlocks: ['0.0.0.0/0'] }])
})

test('a block of zeros is kept empty, and is no change', async () => {
  const { forProvider, changed } = await fill(aws('ec2/Instance', {}), { enclave_options: [{ enabled: false }] })
  expect([forProvider, changed]).toEqual([{ enclaveOptions: {} }, false])
})

test('obeys a filter, and a conditional one only when initProvider sets the field', async () => {
  expect((await fill(aws('ec2/SecurityGroup', {}), { name: 'x' })).changed).toBe(false)
  const state = { scaling_config: [{ desired_size: 2, max_size: 3, min_size: 1 }] }
  expect((await fill(aws('eks/NodeGroup', {}), state)).changed).toBe(true)
  expect((await fill(aws('eks/NodeGroup', {}, { initProvider: { scalingConfig: {} } }), state)).changed).toBe(false)
})

test('answers in the version that it was given', async () => {
  const old = clusterScoped(aws('ec2/Instance', {}), 'v1beta1')
  const { forProvider } = await fill(old, { metadata_options: [{ http_tokens: 'required' }] })
  expect(forProvider).toEqual({ metadataOptions: [{ httpTokens: 'required' }] })
})
