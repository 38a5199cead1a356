import { uidOf } from '../compose/metadata.ts'
import { listAt, withValueAt } from '../go/path.ts'
import { isMap, type ValueMap } from '../go/value.ts'
import { finalizersOf, isDeleting, refOf, withFinalizer, type KubeObject } from '../kube/object.ts'

import { inCluster } from '../trace/place.ts'
import type { Recorder } from '../trace/recorder.ts'
import { FOREGROUND, type ApiServer, type ServerRequest } from './server/api-server.ts'

function ownersOf(object: KubeObject): ValueMap[] {
  return listAt(object, 'metadata', 'ownerReferences').filter(isMap)
}

function ownerUid(owner: ValueMap): string {
  return typeof owner.uid === 'string' ? owner.uid : ''
}

function awaitsDependents(object: KubeObject): boolean {
  return isDeleting(object) && finalizersOf(object).includes(FOREGROUND)
}

/**
 * Kubernetes' garbage collector, run until it has nothing left to do. An owner that was never in this cluster is taken
 * to exist, as a paste seldom holds every object.
 */
export async function collectGarbage(server: ApiServer, round: Recorder): Promise<void> {
  for (let steps = -1; steps < round.children.length;) {
    steps = round.children.length
    await sweep(server, round)
  }
}

async function sweep(server: ApiServer, round: Recorder): Promise<void> {
  const objects = server.objects()
  const { gone } = server.records
  const waiting = new Set(objects.filter(awaitsDependents).map(uidOf))
  if (gone.size === 0 && waiting.size === 0) return
  const references = objects.flatMap(ownersOf)
  const owning = new Set(references.map(ownerUid))
  const blocked = new Set(references.filter((owner) => owner.blockOwnerDeletion === true).map(ownerUid))
  const request = (object: KubeObject, why: string): ServerRequest => {
    const ref = refOf(object)
    const step = round.begin(
      'reconcile',
      `Garbage collector: ${ref.kind} ${ref.name} ${why}`,
      { controller: 'other' },
      { subject: inCluster(ref) },
    )
    return { manager: 'kube-controller-manager', step, lenient: true }
  }
  for (const object of objects) {
    const owners = ownersOf(object)
    const standing = owners.filter((owner) => !gone.has(ownerUid(owner)) && !waiting.has(ownerUid(owner)))
    if (waiting.has(uidOf(object)) && !blocked.has(uidOf(object))) {
      await server.update(withFinalizer(object, FOREGROUND, false), request(object, 'has no dependents left'))
    } else if (standing.length === owners.length || isDeleting(object)) continue
    else if (standing.length > 0) {
      await server.update(
        withValueAt(object, ['metadata', 'ownerReferences'], standing),
        request(object, 'lost one of its owners'),
      )
    } else {
      const cascades = owning.has(uidOf(object)) && owners.some((owner) => waiting.has(ownerUid(owner)))
      await server.delete(refOf(object), request(object, 'lost its owner'), cascades ? 'Foreground' : 'Background')
    }
  }
}
