import { valueAt, withValueAt } from '../go/path.ts'
import { compact, isList, isMap, isNumeric, type Value, type ValueMap } from '../go/value.ts'
import { withCondition, type Condition } from '../kube/conditions.ts'
import { annotation, type KubeObject } from '../kube/object.ts'
import type { Control, Version } from './control.ts'

// The conditions that Crossplane keeps on XRs and claims.

export const PAUSED_MESSAGE = 'Reconciliation (including deletion) is paused via the pause annotation'

export const AVAILABLE: Condition = { type: 'Ready', status: 'True', reason: 'Available' }
export const CREATING: Condition = { type: 'Ready', status: 'False', reason: 'Creating' }
export const DELETING: Condition = { type: 'Ready', status: 'False', reason: 'Deleting' }
export const SUCCESS: Condition = { type: 'Synced', status: 'True', reason: 'ReconcileSuccess' }
export const PAUSED: Condition = { type: 'Synced', status: 'False', reason: 'ReconcilePaused', message: PAUSED_MESSAGE }
export const RESPONSIVE: Condition = { type: 'Responsive', status: 'True', reason: 'WatchCircuitClosed' }

export function reconcileError(message: string): Condition {
  return { type: 'Synced', status: 'False', reason: 'ReconcileError', message }
}

export function isPaused(object: KubeObject): boolean {
  return annotation(object, 'crossplane.io/paused') === 'true'
}

const SYSTEM_TYPES: Readonly<Record<Version, readonly string[]>> = {
  v1: ['Ready', 'Synced', 'Healthy'],
  v2: ['Ready', 'Synced', 'Healthy', 'UpToDate', 'Responsive'],
}

/** Whether a type of condition is Crossplane's own, which no function may set. */
export function isSystemCondition(type: string, version: Version): boolean {
  return SYSTEM_TYPES[version].includes(type)
}

function typedCondition(item: Value): ValueMap {
  const text = (key: string): string => {
    const value = valueAt(item, [key])
    return typeof value === 'string' ? value : ''
  }
  const generation = valueAt(item, ['observedGeneration'])
  return compact({
    type: text('type'),
    status: text('status'),
    reason: text('reason'),
    message: text('message') || undefined,
    lastTransitionTime: text('lastTransitionTime') || null,
    observedGeneration: isNumeric(generation) && Number(generation) !== 0 ? generation : undefined,
  })
}

/** An object's conditions after a trip through Crossplane's Go type, which drops other fields and fills in its own. */
export function typedConditions(object: KubeObject): ValueMap[] {
  const conditions = valueAt(object, ['status', 'conditions'])
  return isList(conditions) ? conditions.map(typedCondition) : []
}

/** Puts typed conditions in place of those of the same type, or last, with the times that they have. */
export function withTypedConditions(object: KubeObject, added: readonly ValueMap[]): KubeObject {
  const conditions = typedConditions(object)
  for (const condition of added) {
    const index = conditions.findIndex(({ type }) => type === condition.type)
    conditions[index < 0 ? conditions.length : index] = condition
  }
  return withValueAt(object, ['status', 'conditions'], conditions)
}

/** Sets conditions as they are given. */
export function withConditions(object: KubeObject, conditions: readonly Condition[], now: string): KubeObject {
  const typed = withValueAt(object, ['status', 'conditions'], typedConditions(object))
  return conditions.reduce((result, condition) => withCondition(result, condition, now), typed)
}

/** Crossplane 2 compares the generations of two conditions only if both have one. */
function hasAlready(object: KubeObject, { observedGeneration, ...condition }: Condition): boolean {
  const held = typedConditions(object).find(({ type }) => type === condition.type)
  if (held === undefined || (observedGeneration !== undefined && held.observedGeneration !== undefined)) return false
  return (['status', 'reason', 'message'] as const).every((field) => (held[field] ?? '') === (condition[field] ?? ''))
}

/** Sets a controller's own conditions. Crossplane 2 stamps them with the object's generation. */
export function withMarks(object: KubeObject, control: Control, ...conditions: Condition[]): KubeObject {
  if (control.crossplane === 'v1') return withConditions(object, conditions, control.now)
  const generation = valueAt(object, ['metadata', 'generation'])
  const observedGeneration = typeof generation === 'bigint' && generation !== 0n ? generation : undefined
  const stamped = conditions.map((condition) => ({ ...condition, observedGeneration }))
  const changed = stamped.filter((condition) => !hasAlready(object, condition))
  return withConditions(object, changed, control.now)
}

const RFC_3339 = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[-+]\d\d:\d\d)$/

function decodes(condition: Value): boolean {
  if (!isMap(condition)) return condition === null
  const { type, status, reason, message, lastTransitionTime = null, observedGeneration = null } = condition
  return (
    [type, status, reason, message].every((field) => typeof (field ?? '') === 'string') &&
    (lastTransitionTime === null || (typeof lastTransitionTime === 'string' && RFC_3339.test(lastTransitionTime))) &&
    (observedGeneration === null || (isNumeric(observedGeneration) && Number.isInteger(Number(observedGeneration))))
  )
}

/** Whether an object has a `status`, null included, that decodes into Crossplane's Go type for conditions. */
export function hasReadableStatus(object: KubeObject): boolean {
  const conditions = valueAt(object, ['status', 'conditions']) ?? []
  return (object.status === null || isMap(object.status)) && isList(conditions) && conditions.every(decodes)
}
