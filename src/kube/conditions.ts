import { listAt, stringAt, withValueAt } from '../go/path.ts'
import { compact, isMap, jsonEqual } from '../go/value.ts'
import type { KubeObject } from './object.ts'

export interface Condition {
  readonly type: string
  readonly status: string
  readonly reason: string
  readonly message?: string | undefined
  readonly observedGeneration?: bigint | undefined
}

export function conditionOf(object: KubeObject | undefined, type: string): Condition | undefined {
  const found = listAt(object, 'status', 'conditions').find((item) => stringAt(item, 'type') === type)
  if (found === undefined) return undefined
  const [status = '', reason = '', message] = ['status', 'reason', 'message'].map((key) => stringAt(found, key))
  return { type, status, reason, message }
}

/** Sets a condition as Crossplane does: one that differs only in its time is left alone, and a new one goes last. */
export function withCondition(object: KubeObject, condition: Condition, time: string): KubeObject {
  const conditions = listAt(object, 'status', 'conditions')
  const next = compact({ ...condition, message: condition.message || undefined, lastTransitionTime: time })
  const index = conditions.findIndex((item) => stringAt(item, 'type') === condition.type)
  const old = conditions[index]
  if (isMap(old) && jsonEqual({ ...old, lastTransitionTime: time }, next)) return object
  return withValueAt(object, ['status', 'conditions'], index < 0 ? [...conditions, next] : conditions.with(index, next))
}
