import { mapAt, stringAt } from '../../../go/path.ts'
import { isList, isMap, isNumeric, type Value } from '../../../go/value.ts'
import { conditionOf, type Condition } from '../../../kube/conditions.ts'
import type { KubeObject } from '../../../kube/object.ts'

const RFC_3339 = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[-+]\d\d:\d\d)$/

function decodes(condition: Value): boolean {
  if (!isMap(condition)) return condition === null
  const { type, status, reason, message, lastTransitionTime: time, observedGeneration: generation } = condition
  return (
    [type, status, reason, message].every((field) => typeof (field ?? '') === 'string') &&
    ((time ?? null) === null || RFC_3339.test(stringAt(time) ?? '')) &&
    ((generation ?? null) === null || (isNumeric(generation) && Number.isInteger(Number(generation))))
  )
}

/**
 * The SDK's `GetCondition`. An absent condition is `Unknown`, but without a `status`, or with one malformed condition
 * of any type, every condition is blank.
 */
export function decodedCondition(object: KubeObject, type: string): Condition {
  const conditions = mapAt(object, 'status')?.conditions ?? []
  const readable = (object.status === null || isMap(object.status)) && isList(conditions) && conditions.every(decodes)
  if (!readable) return { type: '', status: '', reason: '' }
  return conditionOf(object, type) ?? { type, status: 'Unknown', reason: '' }
}
