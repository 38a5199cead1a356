import { AVAILABLE } from '../../compose/status.ts'
import { listAt, mapAt, stringAt, valueAt } from '../../go/path.ts'
import { sha256Hex } from '../../go/sha256.ts'
import { compact, type Value } from '../../go/value.ts'
import type { Condition } from '../../kube/conditions.ts'
import { nameOf, refOf, typeOf, type KubeObject } from '../../kube/object.ts'
import { objectKey, typeKey } from '../../trace/place.ts'
import type { Observation } from './model.ts'

// Kubernetes' and Crossplane's own kinds, as they stand once all is well.

function holds(type: string, reason: string): Condition {
  return { type, status: 'True', reason }
}

function replicasOf(object: KubeObject): Value {
  return valueAt(object, ['spec', 'replicas']) ?? 1n
}

function counts(object: KubeObject, count: Value, ...fields: string[]): KubeObject {
  const observedGeneration = valueAt(object, ['metadata', 'generation'])
  return compact({ observedGeneration, ...Object.fromEntries(fields.map((field) => [field, count])) })
}

function hostNumber(object: KubeObject): number {
  return 1 + (Number.parseInt(sha256Hex(objectKey(refOf(object))).slice(0, 4), 16) % 254)
}

/** An address and a host name that are reserved for examples. */
function loadBalancer(object: KubeObject): KubeObject {
  const ingress = listAt(object, 'status', 'loadBalancer', 'ingress')
  return {
    loadBalancer: {
      ingress:
        ingress.length > 0
          ? ingress
          : [{ ip: `203.0.113.${hostNumber(object)}`, hostname: `${nameOf(object)}.lb.example` }],
    },
  }
}

function service(object: KubeObject): Observation {
  const type = stringAt(object, 'spec', 'type') ?? 'ClusterIP'
  return {
    defaults: compact({ type, clusterIP: type === 'ExternalName' ? undefined : `10.96.0.${hostNumber(object)}` }),
    status: type === 'LoadBalancer' ? loadBalancer(object) : { loadBalancer: {} },
  }
}

function statefulSet(object: KubeObject): Observation {
  const revision = `${nameOf(object)}-1`
  const fields = ['replicas', 'readyReplicas', 'currentReplicas', 'updatedReplicas', 'availableReplicas']
  return {
    defaults: { replicas: 1n },
    status: { ...counts(object, replicasOf(object), ...fields), currentRevision: revision, updateRevision: revision },
  }
}

const ready = (): Observation => ({ conditions: [AVAILABLE] })
const installed = (): Observation => ({
  conditions: [holds('Installed', 'ActivePackageRevision'), holds('Healthy', 'HealthyPackageRevision')],
})

const BUILTINS = new Map<string, (object: KubeObject) => Observation>([
  [
    'Deployment.apps',
    (object) => ({
      defaults: { replicas: 1n },
      status: counts(object, replicasOf(object), 'replicas', 'updatedReplicas', 'readyReplicas', 'availableReplicas'),
      conditions: [holds('Available', 'MinimumReplicasAvailable'), holds('Progressing', 'NewReplicaSetAvailable')],
    }),
  ],
  ['StatefulSet.apps', statefulSet],
  [
    'ReplicaSet.apps',
    (object) => ({ status: counts(object, replicasOf(object), 'replicas', 'readyReplicas', 'availableReplicas') }),
  ],
  [
    'DaemonSet.apps',
    (object) => ({
      status: counts(
        object,
        1n,
        'desiredNumberScheduled',
        'currentNumberScheduled',
        'updatedNumberScheduled',
        'numberReady',
        'numberAvailable',
      ),
    }),
  ],
  ['Job.batch', () => ({ status: { succeeded: 1n }, conditions: [holds('Complete', 'CompletionsReached')] })],
  [
    'Pod.',
    (object) =>
      (stringAt(object, 'spec', 'restartPolicy') ?? 'Always') === 'Always'
        ? { status: { phase: 'Running' }, conditions: [holds('Ready', 'ContainersReady')] }
        : { status: { phase: 'Succeeded' } },
  ],
  ['Service.', service],
  ['Ingress.networking.k8s.io', (object) => ({ status: loadBalancer(object) })],
  ['Namespace.', () => ({ status: { phase: 'Active' } })],
  [
    'PersistentVolumeClaim.',
    (object) => ({ status: compact({ phase: 'Bound', capacity: mapAt(object, 'spec', 'resources', 'requests') }) }),
  ],
  [
    'HorizontalPodAutoscaler.autoscaling',
    (object) => ({
      status: counts(object, valueAt(object, ['spec', 'minReplicas']) ?? 1n, 'currentReplicas', 'desiredReplicas'),
      conditions: [holds('AbleToScale', 'ReadyForNewScale'), holds('ScalingActive', 'ValidMetricFound')],
    }),
  ],
  ['Usage.apiextensions.crossplane.io', ready],
  ['Usage.protection.crossplane.io', ready],
  ['ClusterUsage.protection.crossplane.io', ready],
  ['Provider.pkg.crossplane.io', installed],
  ['Configuration.pkg.crossplane.io', installed],
])

export function observeBuiltin(object: KubeObject): Observation | undefined {
  return BUILTINS.get(typeKey(typeOf(object)))?.(object)
}

export function withDefaults(object: KubeObject, { defaults }: Observation): KubeObject {
  return defaults === undefined ? object : { ...object, spec: { ...defaults, ...mapAt(object, 'spec') } }
}
