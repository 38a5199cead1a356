import { describe, expect, it } from 'vitest'
import { sourceOf } from '../../../explain/origin.ts'
import { refOf } from '../../../kube/object.ts'
import { rendered } from '../../testing/pipelines.ts'
import { pipeline, stepOf, XR } from '../rules/testing/steps.ts'

const KEY = 'apiextensions.crossplane.io/environment'
const step = (spec, name) => stepOf('environment-configs', { spec }, name)
const named = (...names) => names.map((name) => ({ ref: { name } }))
const byTier = (more = {}, label = { valueFromFieldPath: 'spec.tier' }) => ({
  environmentConfigs: [{ type: 'Selector', selector: { matchLabels: [{ key: 'tier', ...label }], ...more } }],
})

function config(name, data, version = 'v1beta1') {
  const metadata = { name, labels: { tier: 'gold' } }
  return { apiVersion: `apiextensions.crossplane.io/${version}`, kind: 'EnvironmentConfig', metadata, data }
}

describe('environment-configs', () => {
  it('merges configs over the environment so far, and that over the defaults', async () => {
    const steps = [
      step({ environmentConfigs: named('a') }, 'first'),
      step({ environmentConfigs: named('b'), defaultData: { m: { x: 'default', z: 'default' } } }),
    ]
    const { context, run } = await pipeline(
      steps,
      config('a', { m: { x: 'from-a' }, l: ['a'] }),
      config('b', { l: ['b'] }),
    )
    expect(context[KEY]).toMatchObject({ kind: 'Environment', m: { x: 'from-a', z: 'default' }, l: ['b'] })
    const { start, end } = sourceOf(run.timeline, { store: 'context', ref: refOf(XR) }, [KEY, 'm', 'x'])
    expect(run.workspace.files[0].text.slice(start, end)).toBe('from-a')
  })

  it('sorts and cuts what a selector finds', async () => {
    const spec = byTier({ mode: 'Multiple', sortByFieldPath: 'data.rank', maxMatch: 2n })
    const { context } = await pipeline(
      [step(spec)],
      config('a', { rank: 10n }),
      config('b', { rank: 9n }),
      config('c', {}),
    )
    expect(Number(context[KEY].rank)).toBe(9)
  })

  it('puts data under toFieldPath', async () => {
    const spec = { environmentConfigs: [{ ref: { name: 'a' }, toFieldPath: 'x[y.z]' }] }
    expect((await pipeline([step(spec)], config('a', { k: 'v' }))).context[KEY].x).toEqual({ 'y.z': { k: 'v' } })
  })

  it.each([
    [byTier(), 'expected exactly one required resource, got 2'],
    [byTier({ mode: 'Multiple', minMatch: 3n }), 'expected at least 3 required resources, got 2'],
    [byTier({ mode: 'Multiple', sortByFieldPath: 'metadata' }), 'unsupported type "map" for sorting'],
    [{ environmentConfigs: named('b') }, 'json: cannot unmarshal array into Go value of type map[string]interface {}'],
  ])('%# fails in the words of the function', async (spec, message) => {
    expect((await pipeline([step(spec)], config('a', {}), config('b', []))).error).toContain(message)
  })

  it.each([
    [
      'source-field-missing',
      { environmentConfigs: [{ selector: byTier().environmentConfigs[0].selector }] },
      [config('a', {})],
    ],
    ['source-field-missing', byTier({}, { value: 'gold' }), [config('a', {})]],
    ['source-not-found', byTier(), []],
    ['source-not-found', { environmentConfigs: named('a') }, []],
    ['source-not-found', { environmentConfigs: named('a') }, [config('a', {}, 'v1alpha1')]],
  ])('%# raises %s alone, with a fix that works', async (code, spec, others) => {
    const { alarms, finding } = await pipeline([step(spec)], ...others)
    expect(alarms).toEqual([code])
    expect(await rendered(finding(code).fixed)).toMatchObject({
      alarms: [],
      context: { [KEY]: { kind: 'Environment' } },
    })
  })

  it('warns of defaults and entries that do nothing', async () => {
    const { alarms, context } = await pipeline([
      step({ defaultData: { a: 1n }, environmentConfigs: [{ type: 'Ref' }] }),
    ])
    expect(alarms.toSorted()).toEqual(['environment-defaults-unused', 'source-type-unknown'])
    expect(context?.[KEY]).toBeUndefined()
  })
})
