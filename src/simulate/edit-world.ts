import { changes } from '../go/diff.ts'
import { valueAt, withValueAt } from '../go/path.ts'
import { jsonEqual, type ValueMap } from '../go/value.ts'
import { refOf } from '../kube/object.ts'
import { inCluster, objectKey } from '../trace/place.ts'
import { pastedAt } from '../trace/source.ts'
import type { Document, Workspace } from '../workspace/workspace.ts'
import { isDefinition, isSameDefinition } from './cluster.ts'
import type { Stage } from './events.ts'
import { isStored } from './simulation.ts'
import { isLive } from './user.ts'

/** The merge patch that turns one object into another. */
function mergePatchBetween(before: ValueMap, after: ValueMap): ValueMap {
  return changes(before, after).reduce((patch: ValueMap, { path }) => {
    const list = path.findIndex((segment) => typeof segment === 'number')
    const keys = (list < 0 ? path : path.slice(0, list)).map(String)
    return withValueAt(patch, keys, valueAt(after, keys) ?? null)
  }, {})
}

/** The definitions that the edit left alone stay as the Scenario's events have left them. */
function editedDefinitions(pinned: Workspace, edited: Workspace, current: Workspace): Document[] {
  const twinIn = ({ documents }: Workspace, document: Document): Document | undefined =>
    documents.find((other) => isSameDefinition(other, document))
  const written = edited.documents.filter(isDefinition).flatMap((document) => {
    const isUntouched = jsonEqual(twinIn(pinned, document)?.value, document.value)
    const inForce = twinIn(current, document)
    return !isUntouched || jsonEqual(inForce?.value, document.value) ? document : (inForce ?? [])
  })
  const fromEvents = current.documents.filter(
    (document) => isDefinition(document) && !twinIn(pinned, document) && !twinIn(edited, document),
  )
  return [...written, ...fromEvents]
}

/**
 * Brings a world that was made from `pinned` to `edited`, as a GitOps tool would: what changed is applied, and what is
 * no longer there is deleted. An edit to a live object is a patch, as with `kubectl edit`.
 */
export async function applyEdit(pinned: Workspace, edited: Workspace, { cluster, user, phase }: Stage): Promise<void> {
  const { server } = cluster
  const keyOf = ({ value }: Document): string => objectKey(refOf(user.addressed(value)))
  const dropped = new Map(pinned.documents.filter(isStored).map((document) => [keyOf(document), document]))
  const others = edited.documents.filter((document) => !isDefinition(document))
  cluster.workspace = { ...edited, documents: [...editedDefinitions(pinned, edited, cluster.workspace), ...others] }
  server.reread(phase.begin('event', 'Apply the edited definitions', { type: 'apply' }))
  for (const document of edited.documents.filter(isStored)) {
    const old = dropped.get(keyOf(document))
    dropped.delete(keyOf(document))
    if (jsonEqual(old?.value, document.value)) continue
    if (old === undefined || !isLive(old)) {
      await user.submit(document, phase)
      continue
    }
    const { value, source } = document
    const ref = refOf(user.addressed(value))
    const step = phase.begin(
      'event',
      `Edit ${ref.kind} ${ref.name}`,
      { type: 'patch', node: source },
      { source: source.range, subject: inCluster(ref) },
    )
    await user.attempt(ref, step, 'kubectl-edit', pastedAt(source), (request) =>
      server.patch(ref, mergePatchBetween(old.value, value), request),
    )
  }
  for (const { value } of dropped.values()) {
    const ref = refOf(user.addressed(value))
    if (server.records.get(ref) === undefined && server.records.get({ ...ref, namespace: undefined }) === undefined)
      continue
    const step = phase.begin('event', `Delete ${ref.kind} ${ref.name}`, { type: 'delete' }, { subject: inCluster(ref) })
    await user.attempt(ref, step, 'kubectl', undefined, (request) => server.delete(ref, request))
  }
}
