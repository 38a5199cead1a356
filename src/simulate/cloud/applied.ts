import type { Attributes } from '../../catalog/attribute.ts'
import { isList, isMap, own, type DraftMap, type ValueMap } from '../../go/value.ts'
import type { Plan } from '../../terraform/plan/plan.ts'

/**
 * The state that the Terraform CLI records for an apply, until the next refresh. Unlike a read, it keeps a set as it
 * was planned, and leaves null a collection that was planned null and is empty.
 */
export function asApplied(attributes: Attributes, read: ValueMap, { planned, unknown }: Plan): ValueMap {
  const state: DraftMap = { ...read }
  for (const [name, { type, block }] of attributes) {
    if (unknown.some(([first]) => first === name)) continue
    const [value, wanted] = [own(read, name), own(planned, name) ?? null]
    const isEmpty = (isList(value) || isMap(value)) && Object.keys(value).length === 0
    if (wanted !== null && type.kind === 'set') state[name] = wanted
    else if (wanted === null && isEmpty && !block) delete state[name]
  }
  return state
}
