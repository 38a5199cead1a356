import { flag, listOf, OBJECT_FIELDS, struct, text, type Decoded } from '../input.ts'

const STATUS = text('v1.ConditionStatus')
const TARGET = text('v1beta1.Target')

const CONDITION_MATCHER = struct('v1beta1.ConditionMatcher', {
  type: text(),
  status: STATUS,
  reason: text(),
  message: text(),
})

const MATCHER = struct('v1beta1.Matcher', {
  name: text(),
  type: text('v1beta1.MatchType'),
  resources: listOf(struct('v1beta1.ResourceMatcher', { name: text() })),
  conditions: listOf(CONDITION_MATCHER),
  includeCompositeAsResource: flag,
  includeExtraResources: flag,
})

const SET_CONDITION = struct('v1beta1.SetCondition', {
  target: TARGET,
  force: flag,
  condition: struct('v1beta1.Condition', { type: text(), status: STATUS, reason: text(), message: text() }),
})

const CREATE_EVENT = struct('v1beta1.CreateEvent', {
  target: TARGET,
  event: struct('v1beta1.Event', { type: text('v1beta1.EventType'), reason: text(), message: text() }),
})

const HOOK = struct('v1beta1.StatusConditionHook', {
  matchers: listOf(MATCHER),
  setConditions: listOf(SET_CONDITION),
  createEvents: listOf(CREATE_EVENT),
})

export const INPUT = struct('v1beta1.StatusTransformation', { ...OBJECT_FIELDS, statusConditionHooks: listOf(HOOK) })

export type ConditionMatcher = Decoded<typeof CONDITION_MATCHER>
export type Matcher = Decoded<typeof MATCHER>
export type SetCondition = Decoded<typeof SET_CONDITION>
export type CreateEvent = Decoded<typeof CREATE_EVENT>
export type Hook = Decoded<typeof HOOK>
