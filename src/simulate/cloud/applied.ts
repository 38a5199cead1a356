import type { Attributes, AttributeType } from '../../catalog/attribute.ts'
import { isList, isMap, own, type DraftMap, type Value, type ValueMap } from '../../go/value.ts'
import { withStateFuncs } from '../../terraform/plan/behaviours.ts'
import type { Plan } from '../../terraform/plan/plan.ts'
import { mapObjects, withDefaults } from './complete.ts'
import type { CloudType } from './model.ts'
import { withZeros } from './read.ts'

/**
 * The state that the Terraform CLI records for an apply, until the next refresh. Unlike a read, it keeps a set as it
 * was planned, and leaves null a collection that was planned null and is empty.
 */
export function asApplied({ schema, model }: CloudType, read: ValueMap, plan: Plan): ValueMap {
  const state: DraftMap = { ...read }
  for (const [name, { type, block }] of schema.attributes) {
    if (plan.unknown.some(([first]) => first === name)) continue
    const [value, wanted] = [own(read, name), own(plan.planned, name) ?? null]
    const isEmpty = (isList(value) || isMap(value)) && Object.keys(value).length === 0
    if (wanted === null && isEmpty && !block) delete state[name]
    else if (isList(wanted) && type.kind === 'set') {
      state[name] = wanted.map((element, index) => {
        const kept = plan.kept.find(({ path }) => path.length === 2 && path[0] === name && path[1] === index)
        return asPlannedInSet(kept?.value ?? element, type.of, kept === undefined)
      })
    } else if (wanted !== null && model?.createsBlind && plan.action !== 'update') state[name] = wanted
  }
  return state
}

/** The plugin SDK plans an element's unset collections as empty, and a new one's strings too. The rest stay null. */
function asPlannedInSet(element: Value, type: AttributeType, isNew: boolean): Value {
  return mapObjects(element, type, (given: ValueMap, members: Attributes) => {
    const nulls = [...members.values()].filter((each) => !('of' in each.type || (isNew && each.type.kind === 'string')))
    const values = withStateFuncs(members, withDefaults(given, members))
    return withZeros(
      values,
      members,
      nulls.map(({ name }) => name),
    )
  })
}

/** The state of a creation that failed halfway. Nothing was read, so it is the plan with the new ID. */
export function asHalfApplied(type: CloudType, id: string, plan: Plan): ValueMap {
  const state: DraftMap = { ...plan.planned, id }
  for (const [name, attribute] of type.schema.attributes) if (attribute.type.kind === 'set') state[name] ??= []
  return asApplied(type, state, plan)
}
