import { LimitError } from '../go/limit.ts'
import { mapAt, stringAt } from '../go/path.ts'
import { jsonEqual, type ValueMap } from '../go/value.ts'
import { controllerOf, refOf, type KubeObject } from '../kube/object.ts'
import { objectKey, typeKey } from '../trace/place.ts'
import { getCached } from './cache.ts'
import type { Pass } from './composer.ts'
import { machinery, readReference } from './machinery.ts'

/** How many XRs in a line of owners may use one Composition. */
const MAX_SELF_NESTING = 4
export const NESTS_ITSELF = 'nests itself without end'

const OWN_FIELDS = /^(crossplane|claimRef|resourceRefs|writeConnectionSecretToRef|composition[A-Z]\w+)$/

function parameters(xr: KubeObject): ValueMap {
  return Object.fromEntries(Object.entries(mapAt(xr, 'spec') ?? {}).filter(([key]) => !OWN_FIELDS.test(key)))
}

function ancestors({ xr, ref, control }: Pass): KubeObject[] {
  const found = new Map<string, KubeObject>()
  for (let owner = controllerOf(xr); owner !== undefined;) {
    const above = readReference(owner)
    const namespace = control.store.isNamespaced(above) === false ? undefined : ref.namespace
    const object = getCached(control.store, { ...above, namespace })
    if (object === undefined || found.has(objectKey(refOf(object)))) break
    found.set(objectKey(refOf(object)), object)
    owner = controllerOf(object)
  }
  return [...found.values()]
}

/**
 * Stops an XR that repeats one of its own ancestors, where a real cluster would make XRs until it fell over. A
 * Composition may nest itself a few times while the parameters change, as one that counts down does.
 */
export function checkNesting(pass: Pass): void {
  const selected = (xr: KubeObject): string | undefined =>
    stringAt(machinery({ xr, legacy: pass.legacy }, 'compositionRef'), 'name')
  const name = selected(pass.xr)
  const above = ancestors(pass)
  pass.step.operate(above.length * 16)
  const alike = above.filter((xr) => typeKey(refOf(xr)) === typeKey(pass.ref) && selected(xr) === name)
  if (alike.some((xr) => jsonEqual(parameters(xr), parameters(pass.xr)))) {
    throw new LimitError(`Composition "${name}" ${NESTS_ITSELF}: this ${pass.ref.kind} has the spec of one above it`)
  }
  if (alike.length >= MAX_SELF_NESTING) {
    throw new LimitError(`Composition "${name}" ${NESTS_ITSELF}: Patchbay follows ${MAX_SELF_NESTING} levels`)
  }
}
