import { describe, expect, it } from 'vitest'
import { observed, patchStep, rendered, thing } from '../../testing/pipelines.ts'
import { pipeline, stepOf } from '../rules/testing/steps.ts'

const compose = patchStep(thing('db'), thing('db-user'), thing('cache'))
const filtered = (name, expression, ...others) =>
  pipeline([compose, stepOf('cel-filter', { filters: [{ name, expression }] })], ...others)

describe('cel-filter', () => {
  it.each([
    ['observed.composite.resource.spec.size == 3', true],
    ['observed.composite.resource.spec.size + 1.0 > 4.0', false],
    ["observed.resources['db'].ready == 0 && desired.resources.size() == 3", true],
    ['has(observed.resources.db.connection_details)', false],
    ["'key' in context", false],
  ])('%s is %s', async (expression, kept) => {
    const { composed, error } = await filtered('cache', expression, observed('db'))
    expect([error, 'cache' in composed]).toEqual([undefined, kept])
  })

  it('records what an expression reads and what it drops', async () => {
    const { run, finding } = await filtered('db', 'observed.composite.resource.spec.tier == "free"', observed('db'))
    const { reads, writes } = run.trace.steps.find(({ detail }) => detail?.type === 'filter')
    expect([reads.map(({ path }) => path), writes.map(({ place, after }) => [place.resource, after])]).toEqual([
      [['spec', 'tier']],
      [['db', undefined]],
    ])
    expect(finding('filter-deletes-resource').severity).toBe('info')
  })

  it.each([
    ['cel-not-boolean', 'db', 'observed.composite.resource.spec.public'],
    ['cel-invalid', 'db', 'observed.composite.spec.size == 1'],
    ['cel-invalid', 'db', 'spec.size == 1'],
    ['name-pattern-too-wide', 'db|web', 'false'],
  ])('%# raises %s alone, with a fix that works', async (code, name, expression) => {
    const { alarms, finding } = await filtered(name, expression)
    const after = await rendered(finding(code).fixed)
    expect([alarms, after.alarms, Object.keys(after.composed).toSorted()]).toEqual([[code], [], ['cache', 'db-user']])
  })

  it('refuses an expression that is too long, at its line', async () => {
    expect((await filtered('db', `true${' || true'.repeat(13_000)}`)).finding('cel-invalid').message).toContain(
      'the limit',
    )
  })

  it('refuses to order a double and an int, as cel-go does by default', async () => {
    const { error } = await filtered('db', 'observed.composite.resource.spec.size + 1.0 > 4')
    expect(error).toContain("found no matching overload for '_>_' applied to '(double, int)'")
  })

  it.each([
    ['observed.composite.resource.spec.size + 1 == 4', 'is a double'],
    ['has(observed.composite.resource.spec.a.b)', 'no such key: a'],
  ])('explains why %s fails', async (expression, words) => {
    expect((await filtered('db', expression)).finding('cel-failed').message).toContain(words)
  })
})
