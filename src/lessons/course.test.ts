import { describe, expect, test } from 'vitest'
import { BUNDLED_SETTINGS } from '../engine/bundled-packs.ts'
import { runSimulation } from '../engine/simulate.ts'
import { stringAt } from '../go/path.ts'
import { withChanges } from './change.ts'
import { checkGoal } from './goal.ts'
import { COURSE } from './library.ts'

const lessonNamed = (name) => COURSE.items.find(({ id }) => id === name)

async function shortfalls(lesson, files) {
  const { cases } = await checkGoal(lesson, files, BUNDLED_SETTINGS)
  return cases.map(({ checks }) =>
    checks.flatMap(({ wanted, shortfall }) => (shortfall ? `${wanted}. ${shortfall}` : [])),
  )
}

test('every lesson is well formed', () => {
  expect([...COURSE.malformed.values()].flat()).toEqual([])
  expect(COURSE.items.length).toBeGreaterThanOrEqual(15)
})

describe.each(COURSE.items)('$id', (lesson) => {
  test('its start runs, and fails its goal', async () => {
    expect((await runSimulation(lesson.files, BUNDLED_SETTINGS)).error).toBeUndefined()
    expect((await checkGoal(lesson, lesson.files, BUNDLED_SETTINGS)).met).toBe(false)
  })

  test('its solution passes every case, with no error or warning', async () => {
    expect((await shortfalls(lesson, lesson.solution.files)).flat()).toEqual([])
    const { diagnostics } = await runSimulation(lesson.solution.files, BUNDLED_SETTINGS)
    expect(diagnostics.filter(({ severity }) => severity !== 'info').map(({ message }) => message)).toEqual([])
  })

  test('it has more than one case, so that no fixed answer does', () => {
    expect(lesson.goal.length).toBeGreaterThan(1)
  })
})

describe('a later case catches a shortcut', () => {
  test.each([
    ['base-and-patch', 'region: us-east-1', 'region: eu-west-1', 'It is "eu-west-1".'],
    ['readiness', '  patches:', '  readinessChecks: [{type: None}]\n        patches:', 'should not be Ready. It is.'],
    [
      'merge-policy',
      'forProvider.tags',
      'forProvider.tags\n          policy: {toFieldPath: ForceMergeObjects}',
      '"me"',
    ],
    ['late-initialization', 'minSize: 1', 'minSize: 1\n              desiredCapacity: 5', 'be 3. It is 5.'],
  ])('in %s', async (id, find, replace, complaint) => {
    const lesson = lessonNamed(id)
    const [, second] = await shortfalls(lesson, withChanges(lesson.files, [{ find, replace }]))
    expect(second).toEqual([expect.stringContaining(complaint)])
  })

  test('an ID copied from the screen', async () => {
    const lesson = lessonNamed('template-observed')
    const { result } = await runSimulation(lesson.solution.files, BUNDLED_SETTINGS)
    const vpc = result[0].objects.find(({ kind }) => kind === 'VPC')
    const replace = `{{- $id := "${stringAt(vpc, 'status', 'atProvider', 'id')}" }}`
    const files = withChanges(lesson.files, [{ ...lesson.solution.changes[0], replace }])
    expect(await shortfalls(lesson, files)).toEqual([[], [expect.stringContaining('It is "vpc-')]])
  })
})

test('changes to the XR neither meet the goal nor spoil it', async () => {
  const lesson = lessonNamed('map')
  const change = [{ find: 'size: small', replace: 'size: t3.small' }]
  expect((await shortfalls(lesson, withChanges(lesson.files, change)))[0]).toHaveLength(1)
  expect(await shortfalls(lesson, withChanges(lesson.solution.files, change))).toEqual([[], []])
})

test('broken text fails the goal', async () => {
  const lesson = lessonNamed('required-policy')
  const [first] = await shortfalls(lesson, [{ name: 'composition.yaml', text: 'a: [' }])
  expect(first).toEqual(['queue should not exist. The text has an error.'])
})
