import { describe, expect, test } from 'vitest'
import { toArguments, withInitialName } from './arguments.ts'
import { mainTf, resourceBlock } from './main-tf.ts'
import { aws, clusterScoped, factsFor } from './testing/kinds.ts'

async function convert(resource, secrets = {}) {
  const facts = await factsFor(resource)
  return toArguments(facts, withInitialName(facts, resource), ({ name, namespace }) => secrets[`${namespace}/${name}`])
}

describe('names and shapes', () => {
  test('renames fields but not map keys, keeps zeros, and drops refs and empty lists', async () => {
    const { values } = await convert(
      aws('ec2/Instance', {
        ipv6AddressCount: 0n,
        monitoring: false,
        tags: { costCentre: '' },
        ipv6Addresses: [],
        subnetIdRef: { name: 'a' },
        rootBlockDevice: { volumeSize: 8n },
      }),
    )
    expect(values).toEqual({
      ipv6_address_count: 0n,
      monitoring: false,
      tags: { costCentre: '' },
      root_block_device: [{ volume_size: 8n }],
    })
  })

  test('writes null for the unset members of attributes as blocks', async () => {
    const { values } = await convert(aws('ec2/DefaultSecurityGroup', { egress: [{ protocol: '-1' }] }))
    expect(values.egress[0]).toMatchObject({ protocol: '-1', from_port: null, cidr_blocks: null })
  })

  test('gives a list-style version the same arguments, and refuses two items', async () => {
    const instance = (rootBlockDevice) => convert(clusterScoped(aws('ec2/Instance', { rootBlockDevice }), 'v1beta1'))
    expect((await instance([{ volumeSize: 8n }])).values).toEqual({ root_block_device: [{ volume_size: 8n }] })
    expect((await instance([])).values).toEqual({})
    await expect(instance([{}, {}])).rejects.toThrow('at most 1 but it has a length of 2')
  })

  test('converts a block that was written as a list', async () => {
    const { values } = await convert(aws('ec2/Instance', { rootBlockDevice: [{ volumeSize: 8n }] }))
    expect(values).toEqual({ root_block_device: [{ volume_size: 8n }] })
  })

  test('moves the fields that a provider moves between versions', async () => {
    const group = aws('elasticache/ReplicationGroup', { clusterMode: [{ numNodeGroups: 2n }] })
    expect((await convert(clusterScoped(group, 'v1beta1'))).values).toEqual({
      num_node_groups: 2n,
      replication_group_id: 'demo',
    })
  })
})

test.each([
  ['v1beta1', 'instance'],
  ['v1beta2', 'instanceName'],
])('an argument that the provider renames arrives under its new name from %s', async (version, field) => {
  const apiVersion = `bigtable.gcp.upbound.io/${version}`
  const { values } = await convert({ apiVersion, kind: 'TableIAMPolicy', spec: { forProvider: { [field]: 'a' } } })
  expect(values).toEqual({ instance_name: 'a' })
})

describe('initProvider', () => {
  test('fills what is unset or zero, and only the unset is ignored', async () => {
    const { values, ignoreChanges } = await convert(
      aws(
        'sqs/Queue',
        { delaySeconds: 0n, tags: { a: '1' } },
        { initProvider: { delaySeconds: 5n, fifoQueue: true, tags: { a: '2', b: '3' } } },
      ),
    )
    expect(values).toMatchObject({ delay_seconds: 5n, fifo_queue: true, tags: { a: '1', b: '3' } })
    expect(ignoreChanges).toEqual(['fifo_queue', 'tags["b"]'])
  })

  test('spells a member of an embedded object as a map key, though its path has an index', async () => {
    const { ignoreChanges, ignored } = await convert(
      aws(
        'eks/NodeGroup',
        { scalingConfig: { maxSize: 3n } },
        { initProvider: { scalingConfig: { desiredSize: 1n } } },
      ),
    )
    expect(ignoreChanges).toEqual(['scaling_config["desired_size"]'])
    expect(ignored).toEqual([['scaling_config', 0, 'desired_size']])
  })
})

describe('secrets', () => {
  const database = aws('rds/Instance', { passwordSecretRef: { name: 'login', key: 'pw', namespace: 'other' } })

  test('come from the namespace of a namespaced resource', async () => {
    const { values, secrets } = await convert(database, {
      'team/login': { pw: 'ours' },
      'other/login': { pw: 'theirs' },
    })
    expect(values.password).toBe('ours')
    expect(secrets).toEqual([['password']])
  })

  test('are empty when missing', async () => {
    expect((await convert(database)).values.password).toBe('')
  })

  test('give a map when the ref has no key', async () => {
    const environment = aws('mwaa/Environment', { airflowConfigurationOptionsSecretRef: { name: 'options' } })
    const { values } = await convert(environment, { 'team/options': { 'core.x': '1' } })
    expect(values.airflow_configuration_options).toEqual({ 'core.x': '1' })
  })
})

test('the file names the provider, and protects the resource until it is deleted', async () => {
  const bucket = aws('s3/Bucket', { region: 'eu-west-1' })
  const [facts, converted] = [await factsFor(bucket), await convert(bucket)]
  expect(mainTf(facts, bucket, resourceBlock(facts, bucket, converted))).toMatchObject({
    provider: { aws: { region: 'eu-west-1' } },
    resource: { aws_s3_bucket: { demo: { bucket: 'demo', lifecycle: { prevent_destroy: true } } } },
    terraform: { required_providers: { aws: { source: 'hashicorp/aws' } } },
  })
  const deleted = { ...bucket, metadata: { deletionTimestamp: '2024-01-01T00:00:00Z' } }
  expect(resourceBlock(facts, deleted, converted).lifecycle).toEqual({ prevent_destroy: false })
})
