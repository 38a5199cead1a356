import { describe, expect, it } from 'vitest'
import { conditionOf } from '../../../kube/conditions.ts'
import { observed } from '../../testing/pipelines.ts'
import { conditions, pipeline, stepOf } from '../rules/testing/steps.ts'

const WORLD = [
  observed('db', conditions(['Synced', 'False', 'create failed: quota'], ['Ready', 'False'])),
  observed('db-user', conditions(['Synced', 'True'], ['Ready', 'False'])),
  observed('bare'),
]
const UNSYNCED = { type: 'Synced', status: 'False' }
const matcher = (name, list, more) => ({ resources: [{ name }], conditions: list, ...more })
const set = (condition, more) => ({
  condition: { type: 'Db', status: 'False', reason: 'Failed', ...condition },
  ...more,
})
const run = (...hooks) => pipeline([stepOf('status-transformer', { statusConditionHooks: hooks })], ...WORLD)

describe('status-transformer', () => {
  it.each([
    [matcher('^db', [UNSYNCED]), false],
    [matcher('^db', [UNSYNCED], { type: 'AnyResourceMatchesAllConditions' }), true],
    [matcher('^db', [UNSYNCED, { type: 'Ready', status: 'False' }], { type: 'AllResourcesMatchAnyCondition' }), true],
    [matcher('^db$', [{ type: 'Other', status: 'Unknown' }]), true],
    [matcher('bare', [{ type: 'Other', status: 'Unknown' }]), false],
    [matcher('^db$', []), false],
    [matcher('none', [{ type: 'Any' }], { includeCompositeAsResource: true }), true],
  ])('%# matches as the function does', async (one, matched) => {
    const { composite } = await run({ matchers: [one], setConditions: [set()] })
    expect(conditionOf(composite, 'Db') !== undefined).toBe(matched)
  })

  it('fills messages from captures, and keeps the first condition unless forced', async () => {
    const matchers = [matcher('^db$', [{ ...UNSYNCED, message: 'failed: (?P<Why>.+)' }])]
    const { composite, results, alarms } = await run({
      matchers,
      setConditions: [
        set({ message: 'first' }),
        set({ message: 'why: {{ .Why }}' }, { force: true }),
        set({ message: 'last' }),
      ],
      createEvents: [{ event: { reason: 'Quota', message: '{{ .Why }}!' } }],
    })
    expect([conditionOf(composite, 'Db').message, alarms]).toEqual(['why: quota', []])
    expect(results).toContainEqual(
      expect.objectContaining({ reason: 'Quota', message: expect.stringContaining('quota!') }),
    )
  })

  it.each([
    ['name-pattern-too-wide', { matchers: [matcher('db', [UNSYNCED])] }],
    [
      'status-message-not-filled',
      { matchers: [matcher('^db$', [UNSYNCED])], setConditions: [set({ message: '{{ .Why }}' })] },
    ],
    ['status-condition-reserved', { matchers: [matcher('^db$', [UNSYNCED])], setConditions: [set({ type: 'Ready' })] }],
    ['status-transformer-failed', { matchers: [matcher('(', [UNSYNCED])] }],
  ])('raises %s, and goes on', async (code, hook) => {
    expect(await run(hook)).toMatchObject({ alarms: [code] })
  })

  it('turns only its own condition false on bad input', async () => {
    const { composite, error } = await run({ matcher: [] })
    expect([error, conditionOf(composite, 'StatusTransformationSuccess').reason]).toEqual([undefined, 'InputFailure'])
  })
})
