import { describe, expect, it } from 'vitest'
import { conditionOf } from '../../../kube/conditions.ts'
import { AUTO_READY, observed, patchStep, templateStep, thingText } from '../../testing/pipelines.ts'
import { conditions, pipeline, stepOf } from '../rules/testing/steps.ts'
import { healthCheckOf } from './health.ts'

const compose = templateStep(thingText('a'))
const READY = conditions(['Ready', 'True'])

describe('auto-ready', () => {
  it.each([
    ['True', conditions(['Ready', 'True'], ['Synced', 'False'])],
    ['False', conditions(['Ready', 'False'])],
    ['False', { status: { conditions: [...READY.status.conditions, { type: 'Other', status: true }] } }],
    ['False', {}],
  ])('%# makes the XR Ready=%s', async (status, fields) => {
    const { composite } = await pipeline([compose, AUTO_READY], observed('a', fields))
    expect(conditionOf(composite, 'Ready').status).toBe(status)
  })

  it.each([
    ['v1 Secret', {}, undefined],
    ['v1 Service', { spec: { type: 'LoadBalancer' } }, 'it has no load balancer address'],
    ['v1 PersistentVolumeClaim', { status: { phase: 'Pending' } }, 'status.phase is Pending'],
    ['v1 Pod', { status: { phase: 'Running', ...READY.status } }, 'status.phase is Running'],
    ['v1 Pod', { spec: { restartPolicy: 'Always' }, status: { phase: 'Running', ...READY.status } }, undefined],
    ['batch/v1 Job', conditions(['Suspended', 'True'], ['Complete', 'True']), 'its condition Suspended is True'],
    ['batch/v1 Job', conditions(['Complete', 'True'], ['Failed', 'True']), undefined],
    ['batch/v1 CronJob', { status: { lastScheduleTime: '2024-01-02T00:00:00Z' } }, 'its last run did not succeed'],
    ['apps/v1 ReplicaSet', { spec: { replicas: 0 } }, undefined],
    [
      'apps/v1 Deployment',
      { status: { updatedReplicas: 1, availableReplicas: 2 } },
      'status.availableReplicas is 2, not 1',
    ],
  ])('%# checks a %s', (type, fields, lack) => {
    const [apiVersion, kind] = type.split(' ')
    const object = { apiVersion, kind, ...fields }
    expect(healthCheckOf(object)(object)).toBe(lack)
  })

  it('warns of a Deployment that is scaled to zero', async () => {
    const fields = {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      spec: { replicas: 0n },
      ...conditions(['Available', 'True']),
    }
    expect((await pipeline([compose, AUTO_READY], observed('a', fields))).alarms).toContain('auto-ready-zero-replicas')
  })

  it('warns when a later step forgets its decision', async () => {
    const { finding } = await pipeline(
      [compose, AUTO_READY, patchStep({ name: 'a' })],
      observed('a', { status: {}, apiVersion: 'v1', kind: 'Secret' }),
    )
    expect(finding('readiness-lost').marked).toBe('patch')
  })

  it('says that CEL checks are off, and refuses a bad ttl', async () => {
    const { finding } = await pipeline([stepOf('auto-ready', { celHealthCheckCustomizationFrom: 'a' })])
    expect(finding('auto-ready-cel-off').severity).toBe('info')
    expect((await pipeline([stepOf('auto-ready', { ttl: '5' })])).error).toContain('cannot set ttl: time: missing unit')
  })
})
