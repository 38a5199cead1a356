import { expect, test } from 'vitest'
import { sensitiveDetails } from './connection.ts'
import { fromAtProvider, toAtProvider } from './observation.ts'
import { toAttributePath, toFieldPath } from './paths.ts'
import { masked, sensitivityOf } from './sensitive.ts'
import { stateFile } from './state-file.ts'
import { aws, factsFor } from './testing/kinds.ts'

const DATABASE = aws('rds/Instance', {})
const INSTANCE = aws('ec2/Instance', {})

test('a state goes to status and back, less its nulls', async () => {
  const facts = await factsFor(INSTANCE)
  const state = { id: 'i-1', root_block_device: [{ volume_size: 8 }] }
  const atProvider = toAtProvider(facts, { ...state, key_name: null, tags: {} })
  expect(atProvider).toEqual({ id: 'i-1', rootBlockDevice: { volumeSize: 8 } })
  expect(fromAtProvider(facts, { status: { atProvider } })).toEqual(state)
})

test('a secret is a connection detail, is masked, and stays out of status', async () => {
  const facts = await factsFor(DATABASE)
  const state = { username: 'app', password: 'pw' }
  expect(sensitiveDetails(facts, state)).toEqual({ 'attribute.password': 'pw' })
  expect(masked(state, sensitivityOf(facts))).toEqual({ username: 'app', password: '(sensitive value)' })
  expect(toAtProvider(facts, state)).toEqual({ username: 'app' })
})

test('the state file holds one instance, with its timeouts in nanoseconds', async () => {
  const bucket = { apiVersion: 'storage.gcp.m.upbound.io/v1beta1', kind: 'Bucket', metadata: { name: 'b', uid: 'u' } }
  const { lineage, resources } = stateFile(await factsFor(bucket), bucket, { id: 'b' })
  expect(lineage).toBe('u')
  expect(resources).toMatchObject([{ type: 'google_storage_bucket', instances: [{ attributes: { id: 'b' } }] }])
  expect(atob(resources[0].instances[0].private)).toContain('{"read":60000000000}')
})

test.each([
  [
    ['tags', 'costCentre'],
    ['tags', 'costCentre'],
  ],
  [
    ['root_block_device', 0, 'volume_size'],
    ['rootBlockDevice', 'volumeSize'],
  ],
  [
    ['ebs_block_device', 1, 'volume_size'],
    ['ebsBlockDevice', 1, 'volumeSize'],
  ],
])('the attribute %j is the field %j', async (attribute, field) => {
  const { forProvider } = await factsFor(INSTANCE)
  expect(toFieldPath(forProvider, attribute)).toEqual(field)
  expect(toAttributePath(forProvider, field)).toEqual(attribute)
})

test('a selector leads to the attribute that it fills, and a computed attribute to no field', async () => {
  const { forProvider } = await factsFor(INSTANCE)
  expect(toAttributePath(forProvider, ['subnetIdSelector', 'matchLabels'])).toEqual(['subnet_id'])
  expect(toFieldPath(forProvider, ['arn'])).toBeUndefined()
})
