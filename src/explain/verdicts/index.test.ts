import { expect, test } from 'vitest'
import { existing, renderIn, template, workspace } from '../../compose/patches/testing/workspaces.ts'
import { BUNDLED_SETTINGS } from '../../engine/bundled-packs.ts'
import { runSimulation } from '../../engine/simulate.ts'
import { verdictsAt } from './index.ts'

function lines(run, step = run.trace.steps[0]) {
  return verdictsAt(run, step)
    .toSorted((a, b) => a.source.start - b.source.start)
    .map(({ verdict, text }) => `${verdict}: ${text}`)
}

test.each(['native', 'function'])('each patch gets its verdict in %s mode', async (mode) => {
  const patches = [
    '{fromFieldPath: spec.region, toFieldPath: spec.a}',
    '{fromFieldPath: spec.params.size, toFieldPath: spec.a}',
    '{fromFieldPath: spec.regoin}',
    '{fromFieldPath: spec.size}',
    '{fromFieldPath: spec.params.zone}',
    '{fromFieldPath: status.id}',
  ]
  const { run } = await renderIn(mode, { spec: '{region: eu, params: {size: 2}}', resources: template(patches) })
  expect(lines(run)).toEqual([
    'overwritten: by line 4',
    'applied: 2',
    'skipped: not set; nearest: spec.region',
    'skipped: not set; nearest: spec.params.size',
    'skipped: not set; spec.params has size',
    'waiting: not set yet',
  ])
})

test('the patches after a failure are not reached', async () => {
  const patches = ['{fromFieldPath: spec.a}', '{fromFieldPath: spec.a.b}', '{fromFieldPath: spec.a}']
  const { run } = await renderIn('native', { spec: '{a: x}', resources: template(patches) })
  expect(lines(run)).toEqual(['applied: "x"', 'failed: spec.a: not an object', 'skipped: not reached'])
})

test.each([
  ['native', 'applied: "Thing"'],
  ['function', `discarded: outside the XR's status`],
])("a patch to the XR's spec in %s mode", async (mode, line) => {
  const resources = template('{type: ToCompositeFieldPath, fromFieldPath: kind, toFieldPath: spec.a}')
  expect(lines((await renderIn(mode, { resources, observed: [existing()] })).run)).toEqual([line])
})

test('adding to a written map does not overwrite it', async () => {
  const patches = ['{fromFieldPath: spec.m}', '{fromFieldPath: spec.v, toFieldPath: spec.m.a}']
  const { run } = await renderIn('function', { spec: '{m: {a: x}, v: z}', resources: template(patches) })
  expect(lines(run)).toEqual(['applied: {a: "x"}', 'applied: "z"'])
})

test("a PatchSet's patch shows the selected resource's verdict, or else the gravest", async () => {
  const use = '{type: PatchSet, patchSetName: s}'
  const { run } = await renderIn('function', {
    spec: '{a: x, b: z}',
    resources: [template(use), template([use, '{fromFieldPath: spec.b, toFieldPath: spec.a}'], { name: 'other' })],
    input: 'patchSets: [{name: s, patches: [{fromFieldPath: spec.a}]}]',
  })
  const shared = 'overwritten: by line 4 (1 of 2 uses)'
  expect(lines(run)).toEqual(['applied: 1 patch', 'overwritten: 1 patch', 'applied: "z"', shared])
  expect(
    lines(
      run,
      run.trace.steps.find(({ kind }) => kind === 'resource'),
    ).at(-1),
  ).toBe('applied: "x"')
})

test('verdicts follow the selected round', async () => {
  const resources = template('{type: ToCompositeFieldPath, fromFieldPath: kind, toFieldPath: status.a}')
  const { run } = await runSimulation(workspace('function', { resources }), BUNDLED_SETTINGS)
  const rounds = run.trace.steps.filter(({ kind }) => kind === 'round')
  expect([rounds[0], rounds.at(-1)].flatMap((round) => lines(run, round))).toEqual([
    'waiting: r does not exist yet',
    'applied: "Thing"',
  ])
})
