import { GoError } from '../go/error.ts'
import { stringAt } from '../go/path.ts'
import { jsonEqual } from '../go/value.ts'
import { controllerOf, type KubeObject } from '../kube/object.ts'
import type { Store } from '../kube/store.ts'
import { inCluster } from '../trace/place.ts'
import type { Recorder } from '../trace/recorder.ts'
import { attempt } from './attempt.ts'
import { MANAGER } from './control.ts'
import type { SecretData } from './function.ts'
import { controllerReference, otherController, uidOf } from './metadata.ts'
import { writeReference } from './machinery.ts'
import { connectionSecretOf, secretData } from './secrets.ts'

const CONNECTION_SECRET = 'connection.crossplane.io/v1alpha1'

function checkControl(secret: KubeObject, owner: KubeObject): void {
  const type = stringAt(secret, 'type') ?? ''
  if (controllerOf(secret) === undefined && type !== CONNECTION_SECRET) {
    throw new GoError(`refusing to modify uncontrolled secret of type "${type}"`)
  }
  if (otherController(secret, owner) !== undefined) {
    throw new GoError(`existing secret is not controlled by UID "${uidOf(owner)}"`)
  }
}

/**
 * Writes the connection Secret of an XR or a claim, and says whether it did. A `patch` keeps the keys that `data`
 * lacks, and an `update` drops them. Throws a `GoError`.
 */
export async function publishSecret(
  owner: KubeObject,
  data: SecretData,
  verb: 'patch' | 'update',
  store: Store,
  parent: Recorder,
): Promise<boolean> {
  const ref = connectionSecretOf(owner)
  if (ref === undefined) return false
  const step = parent.begin('publish', `Publish Secret ${ref.name}`, null, { subject: inCluster(ref) })
  const { apiVersion = '', kind = '', ...identity } = writeReference(ref)
  const metadata = { ...identity, ownerReferences: [controllerReference(owner)] }
  const secret = { apiVersion, kind, metadata, type: CONNECTION_SECRET, ...(Object.keys(data).length > 0 && { data }) }
  const request = { manager: MANAGER, step }
  return attempt(step, async () => {
    const current = store.get(ref)
    if (current !== undefined) checkControl(current, owner)
    if (current !== undefined && jsonEqual(secretData(current), data)) return false
    if (current === undefined) await store.create(secret, request)
    else await (verb === 'patch' ? store.patch(ref, secret, request) : store.update(secret, request))
    return true
  })
}
