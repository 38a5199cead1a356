import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { conditionOf } from '../kube/conditions.ts'
import { typeOf } from '../kube/object.ts'
import {
  app,
  back,
  composition,
  disk,
  from,
  nativeComposition,
  object,
  play,
  scenario,
  string,
  xrd,
} from './testing/workspace.ts'

const shop = { kind: 'App', name: 'shop' }
const verdicts = ({ phases }) => phases.map(({ verdict }) => verdict)
const legacyApp = (spec) => ({ ...app(spec), metadata: { name: 'shop' } })

describe('verdicts', () => {
  test('status flows through the XR into a second resource, and all settles', async () => {
    const run = await play(
      app({}),
      composition(
        disk('a', [back('status.atProvider.id', 'status.id')]),
        disk('b', [from('status.id', 'spec.forProvider.source')]),
      ),
    )
    const [a, b] = run.all('Disk')
    expect(b.spec.forProvider.source).toBe(a.status.atProvider.id)
    expect([verdicts(run), run.alarms]).toEqual([['settled'], []])
    const lastRound = run.trace.steps.findLast(({ kind }) => kind === 'round')
    expect(run.trace.steps.slice(lastRound.id).filter(({ kind }) => kind === 'request')).toEqual([])
  })

  test('a name that is generated afresh in every round does not hide a recurrence', async () => {
    const invalid = disk('a', [from('spec.team', 'metadata.labels.team')])
    const run = await play(legacyApp({ team: 'not a label' }), nativeComposition(invalid))
    expect(verdicts(run)).toEqual(['failing'])
    expect(run.finding('resource-refused').line).toBe('- fromFieldPath: spec.team')
  })

  const feedback = (transform) =>
    composition(
      disk(
        'a',
        [
          back('spec.forProvider.x', 'status.x'),
          { ...from('status.x', 'spec.forProvider.x'), transforms: [transform] },
        ],
        { x: 'a' },
      ),
    )

  test('a value that flips is looping', async () => {
    const run = await play(app({}), feedback({ type: 'map', map: { a: 'b', b: 'a' } }))
    expect(verdicts(run)).toEqual(['looping'])
    expect(run.finding('never-settles').message).toContain('every 4 rounds')
  })

  test('a value that grows is unsettled', async () => {
    const run = await play(app({}), feedback({ type: 'string', string: { type: 'Format', fmt: '%s!' } }))
    expect(run.phases).toMatchObject([{ verdict: 'unsettled', rounds: 100 }])
    expect(run.finding('never-settles').message).toContain('went from')
  })

  test('the same files give the same trace, and a settled world stays as it is', async () => {
    const event = fc.oneof(
      fc.constantFrom('a', 'b', null).map((size) => ({ patch: { target: shop, merge: { spec: { size } } } })),
      fc
        .constantFrom('x', null)
        .map((id) => ({ status: { target: { resource: 'a' }, merge: { atProvider: { id } } } })),
      fc.constantFrom('a', 'b').map((resource) => ({ delete: { resource } })),
    )
    const resources = [
      disk('a', [from('spec.size', 'spec.forProvider.size'), back('status.atProvider.id', 'status.id')]),
      disk('b', [from('status.id', 'spec.forProvider.source')]),
    ]
    const outline = ({ trace }) =>
      trace.steps.map(({ kind, title, outcome, writes }) => [kind, title, outcome, writes.map(({ after }) => after)])
    const law = fc.asyncProperty(fc.boolean(), fc.array(event, { maxLength: 3 }), async (native, events) => {
      const documents = native ? [legacyApp({}), nativeComposition(...resources)] : [app({}), composition(...resources)]
      documents.push(scenario({ events: [...events, { patch: { target: shop, merge: {} } }] }))
      const run = await play(...documents)
      expect(outline(await play(...documents))).toEqual(outline(run))
      expect(run.phases.at(-2).verdict).toBe('settled')
      expect(run.phases.at(-1)).toEqual({ ...run.phases.at(-2), rounds: 1 })
    })
    await fc.assert(law, { seed: 1, numRuns: 12 })
  })
})

describe('events', () => {
  test('a status stays, though the provider writes its own', async () => {
    const events = [
      { status: { target: { resource: 'a' }, merge: { conditions: [{ type: 'Ready', status: 'False' }] } } },
    ]
    const run = await play(app({}), composition(disk('a')), scenario({ events }))
    expect([0, 1].map((phase) => conditionOf(run.all('App', phase)[0], 'Ready').status)).toEqual(['True', 'False'])
  })

  test('after cuts the phase before it short', async () => {
    const run = await play(app({}), composition(disk('a')), scenario({ events: [{ after: 1n, delete: shop }] }))
    expect(run.phases).toMatchObject([
      { verdict: 'unsettled', rounds: 1 },
      { verdict: 'settled', objects: [] },
    ])
    expect(run.alarms).toEqual([])
  })

  test('a finalizer holds a resource after its owner has gone', async () => {
    const finalize = (finalizers) => ({ patch: { target: { resource: 'a' }, merge: { metadata: { finalizers } } } })
    const events = [finalize(['example.org/hold']), { delete: shop }, finalize(null)]
    const { phases } = await play(app({}), composition(disk('a')), scenario({ providers: 'none', events }))
    expect(phases.map(({ objects }) => objects.map((each) => typeOf(each).kind).join())).toEqual([
      'App,Disk',
      'App,Disk',
      'Disk',
      '',
    ])
  })

  test('a changed XRD defaults what is stored', async () => {
    const events = [{ apply: xrd(object({ size: { ...string, default: 'small' } })) }]
    const run = await play(
      xrd(object({ size: string })),
      app({}),
      composition(disk('a', [from('spec.size', 'spec.forProvider.size')])),
      scenario({ events }),
    )
    expect(run.all('Disk')[0].spec.forProvider).toEqual({ size: 'small' })
  })

  test('an event that names nothing is an error at its target', async () => {
    const run = await play(
      app({}),
      composition(disk('volume')),
      scenario({ events: [{ delete: { resource: 'volmue' } }] }),
    )
    expect(run.finding('event-target-missing')).toMatchObject({
      line: '- delete:',
      message: expect.stringContaining('Write volume.'),
    })
  })

  test.each([
    [{ provider: 'none' }, 'provider: none', 'Write providers.'],
    [{ crossplane: 'v3' }, 'crossplane: v3', 'Write v2 or v1.'],
    [{ events: {} }, 'events: {}', 'Write a list.'],
    [{ events: [{}] }, '- {}', 'does nothing'],
    [{ events: [{ delete: shop, restartProvider: {} }] }, '- delete:', 'both delete and restartProvider'],
    [{ events: [{ patch: { target: shop } }] }, '- patch:', 'merge is missing'],
    [{ events: [{ delete: shop, after: -1n }] }, 'after: -1', 'from 0 to 100'],
  ])('the Scenario %o is wrong at its line', async (fields, line, advice) => {
    const { findings } = await play(scenario(fields))
    expect(findings.filter(({ code }) => code === 'scenario-invalid')).toMatchObject([
      { line, message: expect.stringContaining(advice) },
    ])
  })
})

describe('pasted live objects', () => {
  const documents = [composition(disk('a', [back('status.atProvider.id', 'status.id')]))]

  test('a settled world, pasted, stays as it is', async () => {
    const { objects } = (await play(app({}), ...documents)).phases[0]
    const run = await play({ apiVersion: 'v1', kind: 'List', items: objects }, ...documents)
    const identity = ({ metadata: { uid }, spec, status }) => ({ uid, spec, status })
    expect(run.phases[0].objects.map(identity)).toEqual(objects.map(identity))
  })

  test.each(['old', undefined])(
    'an observed resource named %s is tied to the XR, and not composed again',
    async (name) => {
      const metadata = {
        ...(name && { name }),
        namespace: 'team',
        annotations: { 'crossplane.io/composition-resource-name': 'a' },
      }
      const run = await play(
        app({}),
        { ...disk('a').base, metadata, status: { atProvider: { id: 'd-1' } } },
        ...documents,
      )
      expect(run.all('Disk').map((each) => each.metadata.name)).toEqual([name ?? 'a'])
      expect(run.all('App')[0].status.id).toBe('d-1')
    },
  )
})
