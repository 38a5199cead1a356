import { listAt, stringAt, valueAt, type Path } from '../../../go/path.ts'
import { isNumeric } from '../../../go/value.ts'
import { typeOf, type KubeObject } from '../../../kube/object.ts'

/** Says what a built-in object still lacks, or undefined when it is healthy. */
type HealthCheck = (object: KubeObject) => string | undefined

const HPA_FAILURES = ['FailedGetScale', 'FailedUpdateScale', 'FailedGetResourceMetric', 'InvalidSelector']

function countAt(object: KubeObject, ...path: Path): number | undefined {
  const value = valueAt(object, path)
  return isNumeric(value) ? Math.trunc(Number(value)) : undefined
}

function replicas(object: KubeObject): number {
  return countAt(object, 'spec', 'replicas') ?? 1
}

/** A count that is absent never matches, and Kubernetes leaves out a count of 0. */
function counts(object: KubeObject, wanted: number | undefined, fields: readonly string[]): string | undefined {
  const short = fields.find((field) => wanted === undefined || countAt(object, 'status', field) !== wanted)
  if (short === undefined) return undefined
  const count = countAt(object, 'status', short)
  return count === undefined ? `status.${short} is not set` : `status.${short} is ${count}, not ${wanted ?? 'set'}`
}

/** The first true condition of any of these types decides. */
function decidedBy(object: KubeObject, good: readonly string[], bad: readonly string[] = []): string | undefined {
  for (const condition of listAt(object, 'status', 'conditions')) {
    const type = stringAt(condition, 'type') ?? ''
    if (stringAt(condition, 'status') !== 'True') continue
    if (good.includes(type)) return undefined
    if (bad.includes(type)) return `its condition ${type} is True`
  }
  return good.length > 0 ? `its condition ${good.join(' or ')} is not True` : undefined
}

function phase(object: KubeObject, wanted: string): string | undefined {
  const actual = stringAt(object, 'status', 'phase')
  return actual === wanted ? undefined : `status.phase is ${actual ?? 'not set'}`
}

function hasAddress(object: KubeObject): string | undefined {
  return listAt(object, 'status', 'loadBalancer', 'ingress').length > 0 ? undefined : 'it has no load balancer address'
}

function statefulSet(object: KubeObject): string | undefined {
  const current = stringAt(object, 'status', 'currentRevision')
  const rolledOut = current !== undefined && current === stringAt(object, 'status', 'updateRevision')
  const lack = counts(object, replicas(object), ['readyReplicas', 'currentReplicas'])
  return lack ?? (rolledOut ? undefined : 'status.currentRevision is not status.updateRevision')
}

function replicaSet(object: KubeObject): string | undefined {
  if ((countAt(object, 'status', 'observedGeneration') ?? 0) < (countAt(object, 'metadata', 'generation') ?? 0)) {
    return 'its latest generation has not been observed'
  }
  const available = countAt(object, 'status', 'availableReplicas') ?? 0
  const lack = available < replicas(object) ? `${available} of ${replicas(object)} replicas are available` : undefined
  return decidedBy(object, [], ['ReplicaFailure']) ?? lack
}

function cronJob(object: KubeObject): string | undefined {
  if (valueAt(object, ['spec', 'suspend']) === true) return undefined
  const scheduled = Date.parse(stringAt(object, 'status', 'lastScheduleTime') ?? '')
  if (Number.isNaN(scheduled)) return 'it has never been scheduled'
  const succeeded = Date.parse(stringAt(object, 'status', 'lastSuccessfulTime') ?? '') >= scheduled
  return succeeded || listAt(object, 'status', 'active').length > 0 ? undefined : 'its last run did not succeed'
}

function pod(object: KubeObject): string | undefined {
  const serving = phase(object, 'Running') === undefined && stringAt(object, 'spec', 'restartPolicy') === 'Always'
  return serving ? decidedBy(object, ['Ready']) : phase(object, 'Succeeded')
}

const exists: HealthCheck = () => undefined

const CHECKS = new Map<string, HealthCheck>([
  ['v1 ConfigMap', exists],
  ['v1 Namespace', exists],
  ['v1 Secret', exists],
  ['v1 ServiceAccount', exists],
  ['v1 PersistentVolumeClaim', (object) => phase(object, 'Bound')],
  ['v1 Pod', pod],
  ['v1 Service', (object) => (stringAt(object, 'spec', 'type') === 'LoadBalancer' ? hasAddress(object) : undefined)],
  [
    'apps/v1 DaemonSet',
    (object) =>
      counts(object, countAt(object, 'status', 'desiredNumberScheduled'), [
        'desiredNumberScheduled',
        'numberReady',
        'updatedNumberScheduled',
        'numberAvailable',
      ]),
  ],
  [
    'apps/v1 Deployment',
    (object) =>
      counts(object, replicas(object), ['updatedReplicas', 'availableReplicas']) ?? decidedBy(object, ['Available']),
  ],
  ['apps/v1 ReplicaSet', replicaSet],
  ['apps/v1 StatefulSet', statefulSet],
  [
    'autoscaling/v2 HorizontalPodAutoscaler',
    (object) => decidedBy(object, ['ScalingActive', 'ScalingLimited'], HPA_FAILURES),
  ],
  ['batch/v1 CronJob', cronJob],
  ['batch/v1 Job', (object) => decidedBy(object, ['Complete'], ['Failed', 'Suspended'])],
  ['networking.k8s.io/v1 Ingress', hasAddress],
])

/** The check for a built-in kind in exactly this version, if the function has one. */
export function healthCheckOf(object: KubeObject): HealthCheck | undefined {
  const { apiVersion, kind } = typeOf(object)
  return CHECKS.get(`${apiVersion} ${kind}`)
}
