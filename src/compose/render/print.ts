import { valueAt, withValueAt } from '../../go/path.ts'
import { isList } from '../../go/value.ts'
import { nameOf, typeOf, type KubeObject } from '../../kube/object.ts'
import type { Step } from '../../trace/step.ts'
import { hasReadableStatus, typedConditions } from '../status.ts'
import { Refusal } from './refusal.ts'

/** The real command gives every condition one time, and in doing so gives any status a `conditions` field. */
export function withFixedTimes(object: KubeObject, time: string): KubeObject {
  if (!hasReadableStatus(object)) return object
  const conditions = typedConditions(object).map((condition) => ({ ...condition, lastTransitionTime: time }))
  const listed = isList(valueAt(object, ['status', 'conditions']))
  return withValueAt(object, ['status', 'conditions'], listed ? conditions : null)
}

/** A composed resource as the real command prints it. Throws a `Refusal` for a null status, as that command fails. */
export function printedResource({ detail: { name, object }, parent }: Step<'apply'>, time: string): KubeObject {
  if (object.status !== null) return withFixedTimes({ ...object, ...typeOf(object) }, time)
  const made = parent?.children
    .flatMap(({ children }) => children)
    .findLast(({ subject }) => subject?.resource === name)
  throw new Refusal(
    `cannot replace condition timestamps in composed resource ${nameOf(object)}: cannot set condition timestamps: status is not an object`,
    {
      code: 'status-null',
      message: `${name} has a status with nothing in it, which crossplane render cannot print. Remove status.`,
      source: made?.source,
    },
  )
}
