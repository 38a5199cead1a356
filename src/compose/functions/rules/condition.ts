import { conditionOf, type Condition } from '../../../kube/conditions.ts'
import type { KubeObject } from '../../../kube/object.ts'
import { hasReadableStatus } from '../../status.ts'

/**
 * The SDK's `GetCondition`. An absent condition is `Unknown`, but without a `status`, or with one malformed condition
 * of any type, every condition is blank.
 */
export function decodedCondition(object: KubeObject, type: string): Condition {
  if (!hasReadableStatus(object)) return { type: '', status: '', reason: '' }
  return conditionOf(object, type) ?? { type, status: 'Unknown', reason: '' }
}
