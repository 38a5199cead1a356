import { expect, test } from 'vitest'
import { conditionOf } from '../../kube/conditions.ts'
import { play, scenario } from '../testing/workspace.ts'

const managed = (apiVersion, kind, forProvider, more = {}) => ({
  apiVersion,
  kind,
  metadata: { name: 'a' },
  spec: { forProvider, ...more },
})
const writeConnectionSecretToRef = { name: 'out', namespace: 'team' }

test('a Deployment becomes available, and a Service gets its addresses', async () => {
  const run = await play(
    { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'a' }, spec: { replicas: 3n } },
    { apiVersion: 'v1', kind: 'Service', metadata: { name: 'a' }, spec: { type: 'LoadBalancer' } },
  )
  expect(run.all('Deployment')).toMatchObject([
    { metadata: { namespace: 'default' }, status: { availableReplicas: 3n } },
  ])
  expect(run.all('Service')[0].status.loadBalancer.ingress).toHaveLength(1)
  expect(run.all('Service')[0].spec.clusterIP).toMatch(/^10\.96\./)
})

test('an Object gives back its manifest as stored, with what its references patch in', async () => {
  const manifest = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 's' }, stringData: { user: 'bot' } }
  const source = { apiVersion: 'v1', kind: 'ConfigMap', name: 'c', namespace: 'team' }
  const run = await play(
    { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'c', namespace: 'team' }, data: { host: 'db' } },
    managed(
      'kubernetes.crossplane.io/v1alpha2',
      'Object',
      { manifest },
      {
        references: [{ patchesFrom: { ...source, fieldPath: 'data.host' }, toFieldPath: 'stringData.host' }],
        connectionDetails: [
          { apiVersion: 'v1', kind: 'Secret', name: 's', fieldPath: 'data.user', toConnectionSecretKey: 'user' },
        ],
        writeConnectionSecretToRef,
      },
    ),
  )
  expect(run.all('Object')[0].status.atProvider.manifest.data).toEqual({ user: btoa('bot'), host: btoa('db') })
  expect(run.all('Secret')[0].data).toEqual({ user: btoa('bot') })
})

test('a Release counts its revisions, and goes when it is deleted', async () => {
  const target = { kind: 'Release', name: 'a' }
  const events = [{ patch: { target, merge: { spec: { forProvider: { values: { a: 1n } } } } } }, { delete: target }]
  const run = await play(managed('helm.crossplane.io/v1beta1', 'Release', {}), scenario({ events }))
  expect(run.phases.map(({ objects }) => objects[0]?.status.atProvider.revision)).toEqual([1n, 2n, undefined])
})

test('a phase waits for the conditions of a NopResource', async () => {
  const conditionAfter = [
    { time: '5m', conditionType: 'Ready', conditionStatus: 'True' },
    { time: '0s', conditionType: 'Ready', conditionStatus: 'False' },
  ]
  const run = await play(managed('nop.crossplane.io/v1alpha1', 'NopResource', { conditionAfter }))
  expect(run.phases[0]).toMatchObject({ verdict: 'settled', rounds: 7 })
  expect(conditionOf(run.all('NopResource')[0], 'Ready').status).toBe('True')
})

test.each([
  ['iam', 'Role', 'arn:aws:iam::123456789012:role/a'],
  ['s3', 'Bucket', 'arn:aws:s3:::a'],
  ['dynamodb', 'Table', 'arn:aws:dynamodb:eu-west-1:123456789012:table/a'],
])('an AWS kind of %s that is not Upjet gets an ARN', async (service, kind, arn) => {
  const run = await play(managed(`${service}.aws.crossplane.io/v1beta1`, kind, { region: 'eu-west-1' }))
  expect(run.all(kind)[0].status.atProvider).toEqual({ id: 'a', arn })
})
