import type { Condition } from '../../kube/conditions.ts'

export const OPERATION_SUCCEEDED: Condition = { type: 'LastAsyncOperation', status: 'True', reason: 'Success' }

export function operationFailed(reason: string, message: string): Condition {
  return { type: 'LastAsyncOperation', status: 'False', reason, message }
}
