import { expect, test } from 'vitest'
import { UNKNOWN } from './msgpack.ts'
import { probeResource } from './resource.ts'

const argument = (name, kind = 'string', more = {}) => [
  name,
  { name, type: { kind }, block: false, required: false, optional: true, computed: false, ...more },
]
const disk = { kind: 'list', of: { kind: 'object', attributes: new Map([argument('kind'), argument('label')]) } }
const ATTRIBUTES = new Map([
  argument('disk', 'list', { type: disk, block: true, computed: undefined }),
  argument('image'),
  argument('name'),
  argument('prefix'),
  argument('rebuild', 'bool'),
  argument('script'),
  argument('size', 'number'),
  argument('spelling'),
  argument('tier'),
])

const isSet = (value) => value !== undefined && value !== null

/** A resource that behaves as one of the plugin SDK's would. */
const machine = {
  async plan(prior, config) {
    const planned = { ...config, tier: config.tier ?? 'basic', disk: config.disk ?? prior?.disk ?? UNKNOWN }
    if (prior === null) return { planned, replaced: [], sdk: true }
    planned.spelling = prior.spelling
    const changed = (read) => (read(prior) ?? null) !== (read(planned) ?? null)
    const replaces = {
      name: changed((state) => state.name),
      'disk.kind': changed((state) => state.disk?.[0]?.kind),
      script: config.rebuild === true && changed((state) => state.script),
      size: typeof config.size === 'number' && config.size < prior.size,
    }
    return { planned, replaced: Object.keys(replaces).filter((path) => replaces[path]), sdk: true }
  },
  async validate(config) {
    const conflict = ['prefix', 'image'].find((other) => isSet(config.name) && isSet(config[other]))
    const errors = [
      conflict && ['Conflicting configuration arguments', `"name": conflicts with ${conflict}`],
      !isSet(config.image) &&
        !isSet(config.disk) && ['Missing required argument', '"image": one of `disk,image` must be specified'],
      isSet(config.rebuild) &&
        !isSet(config.script) && ['Missing required argument', '"rebuild": all of `rebuild,script` must be specified'],
    ]
    return errors.filter(Boolean).map(([summary, detail]) => ({ summary, detail }))
  },
}

const details = await probeResource(machine, ATTRIBUTES, new Map(), true)

test.each([
  ['name', true],
  ['disk.kind', true],
  ['disk', false],
  ['disk.label', false],
  ['script', false],
])('ForceNew of %s is %s', (path, forceNew) => {
  expect(details[path].forceNew).toBe(forceNew)
})

test('ForceNew stays unknown when only some changes replace, or when none shows', () => {
  expect(details.size).not.toHaveProperty('forceNew')
  expect(details.spelling).not.toHaveProperty('forceNew')
})

test('learns defaults and computed blocks', () => {
  expect([details.tier.default, details.image.default, details.disk.computed]).toEqual(['basic', null, true])
})

test('learns every conflict in order, though each answer names only the first', () => {
  expect([details.name.conflictsWith, details.prefix.conflictsWith]).toEqual([['prefix', 'image'], []])
})

test('learns which arguments need others', () => {
  expect(details.image.atLeastOneOf).toEqual(['disk', 'image'])
  expect(details.rebuild.requiredWith).toEqual(['rebuild', 'script'])
})

test('takes values from the list that the provider gives, when it plans no others', async () => {
  const picky = {
    validate: async () => [{ summary: 'expected tier to be one of ["gold" "basic"], got one', detail: '' }],
    plan: async (prior, config) => (['gold', 'basic'].includes(config.tier) ? machine.plan(prior, config) : undefined),
  }
  expect((await probeResource(picky, ATTRIBUTES, new Map(), true)).name.forceNew).toBe(true)
})

test('finds a default that the plan of a creation does not show', async () => {
  const quiet = {
    ...machine,
    plan: async (prior, config) => (prior ? machine.plan(prior, config) : { planned: config, sdk: true }),
  }
  expect((await probeResource(quiet, ATTRIBUTES, new Map(), true)).tier.default).toBe('basic')
})

test('learns nothing from a provider that gives no answer', async () => {
  const silent = async () => undefined
  expect(await probeResource({ plan: silent, validate: silent }, ATTRIBUTES, new Map(), true)).toEqual({})
})

test('learns which spellings are no change, and not from an argument that never changes', async () => {
  const lenient = {
    ...machine,
    async plan(prior, config) {
      const plan = await machine.plan(prior, config)
      const isSame = typeof config.image === 'string' && prior?.image?.toLowerCase() === config.image.toLowerCase()
      return isSame ? { ...plan, planned: { ...plan.planned, image: prior.image } } : plan
    },
  }
  const { image, spelling, name } = await probeResource(lenient, ATTRIBUTES, new Map(), true)
  expect([image.diffSuppress, spelling.diffSuppress, name.diffSuppress]).toEqual([
    'caseInsensitive',
    undefined,
    undefined,
  ])
})
