import { AVAILABLE } from '../../compose/status.ts'
import { decodeBase64 } from '../../go/base64.ts'
import { formatValue } from '../../go/fmt/index.ts'
import { listAt, mapAt, stringAt, valueAt, withValueAt } from '../../go/path.ts'
import { isMap, put, type Value } from '../../go/value.ts'
import { within } from '../../go/within.ts'
import { conditionOf, withCondition } from '../../kube/conditions.ts'
import { getField, lookUp, parseFieldPath, setField } from '../../kube/fieldpath.ts'
import { nameOf, namespaceOf, refOf, typeOf, type KubeObject } from '../../kube/object.ts'
import { inCluster, objectKey, type ObjectRef } from '../../trace/place.ts'
import { uidFrom, withMetadataFields } from '../server/bookkeeping.ts'
import { builtinKind } from '../server/builtin-kinds.ts'
import { observeBuiltin, withDefaults } from './builtins.ts'
import type { Observation, Surroundings } from './model.ts'

// provider-kubernetes' Object. Its manifest goes to a cluster that we do not simulate, and comes back healthy.

/** The object of this cluster that a reference names. One that is not here may be in a real cluster. */
function referenced(reference: Value | undefined, object: KubeObject, { store }: Surroundings): KubeObject | undefined {
  const ref: ObjectRef = {
    apiVersion: stringAt(reference, 'apiVersion') ?? typeOf(object).apiVersion,
    kind: stringAt(reference, 'kind') ?? 'Object',
    name: stringAt(reference, 'name') ?? '',
    namespace: stringAt(reference, 'namespace') ?? namespaceOf(object),
  }
  return store.list(ref, ref.namespace).find((candidate) => nameOf(candidate) === ref.name)
}

function patchedManifest(object: KubeObject, surroundings: Surroundings): KubeObject {
  let manifest = mapAt(object, 'spec', 'forProvider', 'manifest') ?? {}
  for (const reference of listAt(object, 'spec', 'references')) {
    const from = mapAt(reference, 'patchesFrom')
    const [source, fieldPath] = [from && referenced(from, object, surroundings), stringAt(from, 'fieldPath')]
    if (source === undefined || fieldPath === undefined) continue
    within('cannot resolve resource references: cannot patch from referenced resource', () => {
      const path = parseFieldPath(fieldPath)
      surroundings.step.read(inCluster(refOf(source)), source, path)
      // What a real controller would add to a status is beyond the models, so its absence is no error.
      if (path[0] === 'status' && valueAt(source, path) === undefined) return
      manifest = setField(
        manifest,
        parseFieldPath(stringAt(reference, 'toFieldPath') ?? fieldPath),
        getField(source, path),
      )
    })
  }
  return manifest
}

/** The manifest as an API server would give it back. */
function stored(manifest: KubeObject, object: KubeObject): KubeObject {
  const creationTimestamp = stringAt(object, 'metadata', 'creationTimestamp') ?? ''
  const uid =
    stringAt(object, 'status', 'atProvider', 'manifest', 'metadata', 'uid') ?? uidFrom(objectKey(refOf(object)))
  const named = withMetadataFields(manifest, { name: nameOf(manifest) || nameOf(object), uid, creationTimestamp })
  const observation = observeBuiltin(named) ?? {}
  const { status, conditions = [] } = observation
  const converted = withDefaults(builtinKind(typeOf(named)).convert?.(named) ?? named, observation)
  const known = { ...status, ...mapAt(object, 'status', 'atProvider', 'manifest', 'status') }
  const whole =
    Object.keys(known).length === 0 ? converted : withValueAt(converted, ['status'], { ...known, ...status })
  return conditions.reduce((result, condition) => withCondition(result, condition, creationTimestamp), whole)
}

/** Without a model of the manifest's kind there are no conditions to judge by, and it counts as ready. */
function isReady(object: KubeObject, remote: KubeObject): boolean {
  const policy = stringAt(object, 'spec', 'readiness', 'policy')
  const conditions = listAt(remote, 'status', 'conditions')
  if (policy === 'AllTrue') return conditions.every((condition) => stringAt(condition, 'status') === 'True')
  return policy !== 'DeriveFromObject' || conditions.length === 0 || conditionOf(remote, 'Ready')?.status === 'True'
}

function connectionDetails(object: KubeObject, remote: KubeObject, surroundings: Surroundings): Record<string, string> {
  const details: Record<string, string> = {}
  for (const entry of listAt(object, 'spec', 'connectionDetails').filter(isMap)) {
    const isOwn = entry.kind === remote.kind && entry.name === nameOf(remote)
    const source = isOwn ? remote : referenced(entry, object, surroundings)
    const path = parseFieldPath(stringAt(entry, 'fieldPath') ?? '')
    const found = source && lookUp(source, path)
    if (found === undefined || !('value' in found)) continue
    const text = formatValue(found.value)
    put(
      details,
      stringAt(entry, 'toConnectionSecretKey') ?? '',
      entry.kind === 'Secret' && path[0] === 'data' ? decodeBase64(text) : text,
    )
  }
  return details
}

export function observeObject(object: KubeObject, surroundings: Surroundings): Observation {
  const manifest = patchedManifest(object, surroundings)
  const policies = listAt(object, 'spec', 'managementPolicies')
  const observesOnly =
    (policies.length === 1 && policies[0] === 'Observe') || stringAt(object, 'spec', 'managementPolicy') === 'Observe'
  const seen = mapAt(object, 'status', 'atProvider', 'manifest')
  const existing = observesOnly
    ? (referenced({ ...typeOf(manifest), ...mapAt(manifest, 'metadata') }, object, surroundings) ?? seen)
    : undefined
  const remote = existing ?? stored(manifest, object)
  return {
    status: { atProvider: { manifest: remote } },
    conditions: [isReady(object, remote) ? AVAILABLE : { type: 'Ready', status: 'False', reason: 'Unavailable' }],
    connectionDetails: connectionDetails(object, remote, surroundings),
  }
}
