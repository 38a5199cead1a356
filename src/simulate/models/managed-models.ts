import { AVAILABLE } from '../../compose/status.ts'
import { parseDuration, SECOND } from '../../go/duration.ts'
import { listAt, mapAt, stringAt, valueAt } from '../../go/path.ts'
import type { Condition } from '../../kube/conditions.ts'
import { annotation, EXTERNAL_NAME, nameOf, typeOf, type KubeObject } from '../../kube/object.ts'
import { groupOf } from '../../trace/place.ts'
import type { Fidelity } from '../../trace/step.ts'
import { ACCOUNT } from '../cloud/models/conventions.ts'
import { observeObject } from './kubernetes-object.ts'
import type { Model, Observation, Surroundings } from './model.ts'

/** provider-helm's Release. Each change of its spec is one more revision. */
function observeRelease(release: KubeObject): Observation {
  const revision = valueAt(release, ['metadata', 'generation']) ?? 1n
  const releaseDescription = revision === 1n ? 'Install complete' : 'Upgrade complete'
  return {
    status: { atProvider: { state: 'deployed', revision, releaseDescription }, synced: true },
    conditions: [AVAILABLE],
  }
}

/** provider-nop's resources, whose conditions come at set times after their creation. */
function observeNop(resource: KubeObject, { now }: Surroundings): Observation {
  const age = (now - Date.parse(stringAt(resource, 'metadata', 'creationTimestamp') ?? '')) / 1000
  const timed = listAt(resource, 'spec', 'forProvider', 'conditionAfter')
    .map((entry) => ({ entry, time: Number(parseDuration(stringAt(entry, 'time') ?? '0') / SECOND) }))
    .sort((a, b) => a.time - b.time)
  const due = new Map<string, Condition>()
  for (const { entry } of timed.filter(({ time }) => time <= age)) {
    const [type = '', status = '', reason = ''] = ['Type', 'Status', 'Reason'].map((part) =>
      stringAt(entry, `condition${part}`),
    )
    due.set(type, { type, status, reason })
  }
  const details = listAt(resource, 'spec', 'forProvider', 'connectionDetails')
  const next = timed.find(({ time }) => time > age)
  return {
    conditions: [...due.values()],
    connectionDetails: Object.fromEntries(
      details.map((entry) => [stringAt(entry, 'name') ?? '', stringAt(entry, 'value') ?? '']),
    ),
    changesIn: next && next.time - age,
  }
}

/** Their ARNs name no region. */
const GLOBAL_AWS_SERVICES: ReadonlySet<string> = new Set(['iam', 'cloudfront', 'route53', 'organizations'])

function arnOf(resource: KubeObject, id: string): { arn: string } | undefined {
  const { apiVersion, kind } = typeOf(resource)
  const [service = '', cloud] = groupOf(apiVersion).split('.')
  if (cloud !== 'aws') return undefined
  if (service === 's3') return { arn: `arn:aws:s3:::${id}` }
  const region = GLOBAL_AWS_SERVICES.has(service) ? '' : (stringAt(resource, 'spec', 'forProvider', 'region') ?? '')
  return { arn: `arn:aws:${service}:${region}:${ACCOUNT}:${kind.toLowerCase()}/${id}` }
}

/** Any other managed resource becomes ready and gets an ID, and on AWS an ARN. An Upjet provider's also reports its arguments back. */
function observeAny(resource: KubeObject): Observation {
  const isUpjet = groupOf(typeOf(resource).apiVersion).endsWith('.upbound.io')
  const echoed = Object.entries((isUpjet && mapAt(resource, 'spec', 'forProvider')) || {}).filter(
    ([key]) => !/(Refs?|Selector)$/.test(key),
  )
  const id = annotation(resource, EXTERNAL_NAME) ?? nameOf(resource)
  const atProvider = {
    id,
    ...arnOf(resource, id),
    ...mapAt(resource, 'status', 'atProvider'),
    ...Object.fromEntries(echoed),
  }
  return { status: { atProvider }, conditions: [AVAILABLE] }
}

/** By API group, without the `.m` of a namespaced kind. */
const MODELS = new Map<string, Model>([
  ['Object.kubernetes.crossplane.io', observeObject],
  ['Release.helm.crossplane.io', observeRelease],
  ['NopResource.nop.crossplane.io', observeNop],
  ['ClusterNopResource.nop.crossplane.io', observeNop],
])

/** Undefined for an object that is not a managed resource. */
export function managedModelFor(object: KubeObject): { model: Model; fidelity: Fidelity } | undefined {
  const { apiVersion, kind } = typeOf(object)
  const model = MODELS.get(`${kind}.${groupOf(apiVersion).replace('.m.', '.')}`)
  if (model !== undefined) return { model, fidelity: 'modelled' }
  const spec = mapAt(object, 'spec')
  return (spec?.forProvider ?? spec?.initProvider) === undefined
    ? undefined
    : { model: observeAny, fidelity: 'generic' }
}
