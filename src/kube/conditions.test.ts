import { expect, it } from 'vitest'
import { conditionOf, withCondition } from './conditions.ts'

const READY = { type: 'Ready', status: 'True', reason: 'Available' }

it('keeps the time of a condition that has not changed', () => {
  const ready = withCondition({}, READY, 'first')
  expect(withCondition(ready, { ...READY, message: '' }, 'later')).toBe(ready)
})

it('replaces a changed condition in place, and adds a new one last', () => {
  const both = withCondition(withCondition({}, READY, 'first'), { ...READY, type: 'Synced' }, 'first')
  const changed = withCondition(both, { ...READY, status: 'False', message: 'why' }, 'later')
  expect(changed).toMatchObject({
    status: { conditions: [{ type: 'Ready', lastTransitionTime: 'later' }, { type: 'Synced' }] },
  })
  expect(conditionOf(changed, 'Ready')).toEqual({ ...READY, status: 'False', message: 'why' })
})
