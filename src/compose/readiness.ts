import { compareStrings } from '../go/bytes.ts'
import { listAt, stringAt, withValueAt } from '../go/path.ts'
import { quote } from '../go/quote.ts'
import type { Condition } from '../kube/conditions.ts'
import { COMPOSE_RESOURCES, type Composed, type Pass } from './composer.ts'
import {
  AVAILABLE,
  CREATING,
  isSystemCondition,
  reconcileError,
  SUCCESS,
  typedConditions,
  withConditions,
  withMarks,
} from './status.ts'

// How the result of composing becomes the XR's conditions.

/** The first three names in order, and how many more there are. */
function someOf(names: readonly string[]): string {
  const [first, second, third, ...more] = names.toSorted(compareStrings)
  if (third === undefined) return second === undefined ? `${first}` : `${first}, ${second}`
  return more.length === 0
    ? `${first}, ${second}, and ${third}`
    : `${first}, ${second}, ${third}, and ${more.length} more`
}

/** Sets the conditions that functions returned, and gives their types. */
function setFunctionConditions(pass: Pass): Set<string> {
  const { crossplane, now } = pass.control
  const custom = pass.conditions.filter(({ type }) => !isSystemCondition(type, crossplane))
  for (const { toClaim, ...condition } of custom) {
    pass.xr = withConditions(pass.xr, [condition], now)
    const shared = listAt(pass.xr, 'status', 'claimConditionTypes')
    if (toClaim && pass.legacy && !shared.includes(condition.type)) {
      pass.xr = withValueAt(pass.xr, ['status', 'claimConditionTypes'], [...shared, condition.type])
    }
  }
  return new Set(custom.map(({ type }) => type))
}

function readyCondition({ ready, notRun = [] }: Composed, unready: readonly string[]): Condition {
  if (notRun.length > 0) return { ...CREATING, message: `Patchbay did not run pipeline steps: ${someOf(notRun)}` }
  if (ready !== undefined) return ready ? AVAILABLE : CREATING
  return unready.length === 0 ? AVAILABLE : { ...CREATING, message: `Unready resources: ${someOf(unready)}` }
}

export function markComposed(pass: Pass, composed: Composed): void {
  setFunctionConditions(pass)
  const lacking = { valid: [] as string[], ready: [] as string[] }
  const note = (name: string, state: keyof typeof lacking): void => {
    lacking[state].push(name)
    const message = `Composed resource ${quote(name)} is not yet ${state}`
    pass.events.push({ severity: 'Normal', reason: COMPOSE_RESOURCES, message })
  }
  for (const [index, { name, ready, synced }] of composed.resources.entries()) {
    if (!synced) note(name || String(index), 'valid')
    if (!ready) note(name || String(index), 'ready')
  }
  const synced = lacking.valid.length === 0 ? SUCCESS : reconcileError(`Unsynced resources: ${someOf(lacking.valid)}`)
  pass.xr = withMarks(pass.xr, pass.control, synced, readyCondition(composed, lacking.ready))
}

/** After composing has failed, a custom condition that no function set this time becomes Unknown. */
export function markUndetermined(pass: Pass): void {
  const set = setFunctionConditions(pass)
  const message = 'A fatal error occurred before the status of this condition could be determined.'
  const unknown = typedConditions(pass.xr)
    .map((condition) => stringAt(condition, 'type') ?? '')
    .filter((type) => !set.has(type) && !isSystemCondition(type, pass.control.crossplane))
    .map((type) => ({ type, status: 'Unknown', reason: 'FatalError', message }))
  pass.xr = withMarks(pass.xr, pass.control, ...unknown)
}
