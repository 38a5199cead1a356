import { describe, expect, it } from 'vitest'
import { API, object, templateStep } from '../../testing/pipelines.ts'
import { pipeline, stepOf } from '../rules/testing/steps.ts'

const KEY = 'apiextensions.crossplane.io/extra-resources'
const step = (entries, name, more) =>
  stepOf(
    'extra-resources',
    { spec: { extraResources: entries.map((each) => ({ apiVersion: API, kind: 'Zone', ...each })), ...more } },
    name,
  )
const zone = (name, namespace) =>
  object('Zone', name, {}, { labels: { tier: 'gold' }, ...(namespace && { namespace }) })
const gold = { type: 'Selector', selector: { matchLabels: [{ key: 'tier', type: 'Value', value: 'gold' }] } }
const names = (list) => list.map(({ metadata }) => metadata.name)

describe('extra-resources', () => {
  it('lists what it finds in order, and leaves out what it does not', async () => {
    const entries = [
      { ...gold, into: '__proto__' },
      { ref: { name: 'none' }, into: 'absent' },
    ]
    const { context } = await pipeline(
      [step(entries, 'get', { policy: { resolution: 'Optional' } })],
      zone('b'),
      zone('a'),
    )
    expect(Object.entries(context[KEY]).map(([into, list]) => [into, names(list)])).toEqual([['__proto__', ['a', 'b']]])
  })

  it('looks in a namespace', async () => {
    const { context } = await pipeline([step([{ ...gold, namespace: 'n', into: 'z' }])], zone('a', 'm'), zone('b', 'n'))
    expect(names(context[KEY].z)).toEqual(['b'])
  })

  it.each([
    [
      { type: 'Selector', selector: { matchLabels: [{ key: 'a' }] } },
      "ValueFromFieldPath cannot be nil for type 'FromCompositeFieldPath'",
    ],
    [
      { ...gold, selector: { ...gold.selector, sortByFieldPath: 'metadata' } },
      'unsupported type "map[string]interface {}"',
    ],
    [{}, 'rpc error: code = Unavailable'],
  ])('%# fails in the words of the function', async (entry, message) => {
    expect((await pipeline([step([{ ...entry, into: 'z' }])], zone('a'), zone('b'))).error).toContain(message)
  })

  it('tells of a replaced context, and of the helper that cannot read it', async () => {
    const read = templateStep('{{ $z := getExtraResourcesFromContext . "new" }}')
    const { finding } = await pipeline(
      [step([{ ...gold, into: 'old' }], 'one'), step([{ ...gold, into: 'new' }], 'two'), read],
      zone('a'),
    )
    expect(finding('extra-resources-replaced').message).toContain('no longer see old')
    expect(finding('extra-resources-shape').marked).toBe('getExtraResourcesFromContext . "new"')
  })
})
