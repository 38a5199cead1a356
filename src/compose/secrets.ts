import { mapAt, stringAt } from '../go/path.ts'
import { namespaceOf, type KubeObject } from '../kube/object.ts'
import type { Store } from '../kube/store.ts'
import { inCluster, type ObjectRef } from '../trace/place.ts'
import type { Recorder } from '../trace/recorder.ts'
import type { SecretData } from './function.ts'

export function secretRef(name: string, namespace: string | undefined): ObjectRef {
  return { apiVersion: 'v1', kind: 'Secret', name, namespace: namespace || undefined }
}

export function secretData(secret: KubeObject | undefined): SecretData {
  const entries = Object.entries(mapAt(secret, 'data') ?? {})
  return Object.fromEntries(entries.map(([key, value]) => [key, typeof value === 'string' ? value : '']))
}

/** The Secret to which an object writes its connection details. A namespaced object's is in its own namespace. */
export function connectionSecretOf(owner: KubeObject): ObjectRef | undefined {
  const reference = mapAt(owner, 'spec', 'writeConnectionSecretToRef')
  if (reference === undefined) return undefined
  return secretRef(stringAt(reference, 'name') ?? '', namespaceOf(owner) ?? stringAt(reference, 'namespace'))
}

/** What an object has published so far. It is empty while the Secret does not exist. */
export function fetchConnectionDetails(owner: KubeObject, store: Store, step: Recorder): SecretData {
  const ref = connectionSecretOf(owner)
  if (ref === undefined) return {}
  const secret = store.get(ref)
  step.read(inCluster(ref), secret, ['data'])
  return secretData(secret)
}
