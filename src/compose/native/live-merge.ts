import { unlessFailing } from '../../go/error.ts'
import type { Value } from '../../go/value.ts'
import { lookUp, setField } from '../../kube/fieldpath.ts'
import type { KubeObject } from '../../kube/object.ts'
import { mergedAt } from '../patches/merge.ts'
import type { FieldPath, Patch } from '../patches/patch.ts'

/** Null for a field that is absent, or that the path cannot reach for any other reason. */
function peek(object: KubeObject, field: FieldPath): Value {
  const found = unlessFailing(() => lookUp(object, field.path))
  return found !== undefined && 'value' in found ? found.value : null
}

/**
 * Just before it is sent, an object's patched fields are merged with those of the live object. That happens for each
 * patch with any `policy` and a `toFieldPath` that is written out, whether or not the patch wrote anything.
 */
export function mergeWithLive(object: KubeObject, live: KubeObject, patches: readonly Patch[]): KubeObject {
  return patches.reduce((desired, { spec: { policy, toFieldPath }, to }) => {
    if (policy === undefined || toFieldPath === undefined) return desired
    const wanted = peek(desired, to)
    const merged =
      wanted === null ? live : setField(live, to.path, mergedAt(live, to.path, wanted, policy.mergeOptions))
    const value = peek(merged, to)
    return value === null ? desired : setField(desired, to.path, value)
  }, object)
}
