import { listAt, stringAt } from '../go/path.ts'
import { mergePatch } from '../kube/merge-patch.ts'
import { annotation, isDeleting, refOf, RESOURCE_NAME, typeOf, type KubeObject } from '../kube/object.ts'
import { inCluster } from '../trace/place.ts'
import type { Recorder } from '../trace/recorder.ts'
import { fieldRange, pastedAt } from '../trace/source.ts'
import { listNames, nearestName, showValue } from '../trace/wording.ts'
import { assignRoles } from '../workspace/roles.ts'
import type { Document } from '../workspace/workspace.ts'
import { isDefinition, isSameDefinition, type Cluster } from './cluster.ts'
import type { Provider } from './provider-port.ts'
import type { ScenarioEvent, Target } from './scenario/scenario.ts'
import type { User } from './user.ts'

type TargetedEvent = Extract<ScenarioEvent, { target: Target }>

/** What the start of a phase acts on. */
export interface Stage {
  readonly cluster: Cluster
  readonly provider: Provider | undefined
  readonly user: User
  readonly phase: Recorder
}

function spellTarget(target: Target): string {
  return 'resource' in target
    ? target.resource
    : `${target.kind} ${target.namespace ? `${target.namespace}/` : ''}${target.name}`
}

export function describeEvent(event: ScenarioEvent): string {
  if (event.type === 'restartProvider') return event.type
  return `${event.type} ${spellTarget(event.type === 'apply' ? refOf(event.object) : event.target)}`
}

/** Makes a Scenario event happen. */
export async function runEvent(event: ScenarioEvent, stage: Stage): Promise<void> {
  const { cluster, provider, user, phase } = stage
  const begin = (): Recorder => {
    const node = 'merge' in event ? event.source.at('merge') : event.source
    return phase.begin('event', describeEvent(event), { type: event.type, node }, { source: fieldRange(event.source) })
  }
  if (event.type === 'apply') {
    for (const document of assignRoles([{ value: event.object, source: event.source, role: undefined }])) {
      if (isDefinition(document)) redefine(cluster, document, document, begin())
      else await user.submit(document, phase, false)
    }
  } else if (event.type !== 'restartProvider') await runTargeted(event, stage, begin())
  else if (provider !== undefined) provider.restart(begin())
  else begin().end('skipped', 'No provider runs in this Scenario.')
}

/** Adds, replaces or removes an XRD, CRD, Composition or Function. */
function redefine(cluster: Cluster, old: Document, next: Document | undefined, step: Recorder): void {
  const { documents } = cluster.workspace
  const index = documents.findIndex((document) => isSameDefinition(document, old))
  const changed = documents.toSpliced(index < 0 ? documents.length : index, 1, ...(next === undefined ? [] : [next]))
  cluster.workspace = { ...cluster.workspace, documents: changed }
  cluster.server.reread(step)
}

async function runTargeted(event: TargetedEvent, { cluster, provider, user }: Stage, step: Recorder): Promise<void> {
  const { server } = cluster
  const definition = cluster.workspace.documents.find(
    (document) => isDefinition(document) && isTarget(document.value, event.target),
  )
  if (definition !== undefined && (event.type === 'patch' || event.type === 'delete')) {
    const patched =
      event.type === 'patch' ? { ...definition, value: mergePatch(definition.value, event.merge) } : undefined
    return redefine(cluster, definition, patched, step)
  }
  const object = findTarget(event.target, server.objects())
  if (object === undefined) return refuse(event, step, missingTarget(event.target, server.objects()))
  const ref = refOf(object)
  const merge = event.source.at('merge')
  step.subject = inCluster(ref)
  switch (event.type) {
    case 'delete':
      return server.delete(ref, { manager: 'kubectl', step })
    case 'patch':
      await user.attempt(ref, step, 'kubectl-patch', pastedAt(merge), (request) =>
        server.patch(ref, event.merge, request),
      )
      return
    case 'status': {
      // Crossplane's own controllers go on writing the status of an XR or a claim.
      const stays = cluster.factsOf(ref).controller === undefined
      await user.attempt(
        ref,
        step,
        'status-event',
        ([first, ...rest]) => (first === 'status' ? pastedAt(merge)(rest) : undefined),
        (request) => server.setStatus(ref, event.merge, stays, request),
      )
      return
    }
    default: {
      const done = await (event.type === 'cloudPatch'
        ? provider?.cloudPatch(object, event.merge, step, merge)
        : provider?.cloudDelete(object, step))
      if (done !== true) refuse(event, step, `${ref.kind} ${ref.name} has no cloud object when this event happens.`)
    }
  }
}

function refuse(event: TargetedEvent, step: Recorder, message: string): void {
  step.end('failed', message)
  const source = fieldRange('merge' in event ? event.source.at('target') : event.source)
  step.report({ code: 'event-target-missing', severity: 'error', message, source })
}

function isTarget(object: KubeObject, target: Target): boolean {
  if ('resource' in target) return annotation(object, RESOURCE_NAME) === target.resource
  const { kind, name, namespace } = refOf(object)
  return (
    kind === target.kind && name === target.name && (target.namespace ?? namespace) === (namespace ?? target.namespace)
  )
}

/** Of several matches, the first that is not being deleted. An unnamed resource goes by its index. */
function findTarget(target: Target, objects: readonly KubeObject[]): KubeObject | undefined {
  const matches = objects.filter((object) => isTarget(object, target))
  if (matches.length > 0 || !('resource' in target)) return matches.find((object) => !isDeleting(object)) ?? matches[0]
  const ref = objects.map((object) => listAt(object, 'spec', 'resourceRefs')[Number(target.resource)]).find(Boolean)
  return findTarget({ kind: stringAt(ref, 'kind') ?? '', name: stringAt(ref, 'name') ?? '' }, objects)
}

function missingTarget(target: Target, objects: readonly KubeObject[]): string {
  const isResource = 'resource' in target
  const alike = isResource ? objects : objects.filter((object) => typeOf(object).kind === target.kind)
  const names = (alike.length > 0 ? alike : objects).flatMap((object) =>
    isResource ? (annotation(object, RESOURCE_NAME) ?? []) : spellTarget(refOf(object)),
  )
  const nearest = nearestName(spellTarget(target), names)
  const what = isResource
    ? `no composed resource is named ${showValue(target.resource)}`
    : `there is no ${spellTarget(target)}`
  const advice =
    nearest === undefined ? `The cluster has ${listNames([...new Set(names)]) || 'none'}.` : `Write ${nearest}.`
  return `When this event happens, ${what}. ${advice}`
}
