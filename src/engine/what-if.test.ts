import { expect, test } from 'vitest'
import { workspace } from '../compose/testing/pipelines.ts'
import { app, composition, disk, from, object, play, string, xrd } from '../simulate/testing/workspace.ts'
import { BUNDLED_SETTINGS } from './bundled-packs.ts'
import { whatIf } from './what-if.ts'

const sized = (name) => disk(name, [from('spec.size', 'spec.forProvider.size')])
const effectsOf = (before, after) => whatIf(workspace(...before), workspace(...after), BUNDLED_SETTINGS)
const outline = ({ objects }) => objects.map(({ action, ref, resource }) => `${action} ${resource ?? ref.kind}`)

test('no edit has no effect', async () => {
  const documents = [app({ size: 'a' }), composition(sized('a'))]
  expect(await effectsOf(documents, documents)).toEqual({
    verdict: 'settled',
    objects: [],
    cloud: [],
    failures: [],
    rejected: [],
  })
})

test('an edit to the XR is told field by field', async () => {
  const { objects } = await effectsOf(
    [app({ size: 'a' }), composition(sized('a'))],
    [app({ size: 'b' }), composition(sized('a'))],
  )
  expect(objects[1]).toMatchObject({
    action: 'update',
    resource: 'a',
    fields: [{ path: ['spec', 'forProvider', 'size'], before: 'a', after: 'b' }],
  })
})

test('renaming a resource deletes it, in the cloud too', async () => {
  const vpc = (name) => ({
    name,
    base: {
      apiVersion: 'ec2.aws.m.upbound.io/v1beta1',
      kind: 'VPC',
      spec: { forProvider: { region: 'eu-west-1', cidrBlock: '10.0.0.0/16' } },
    },
  })
  const effects = await effectsOf([app({}), composition(vpc('old'))], [app({}), composition(vpc('new'))])
  expect(outline(effects)).toEqual(['delete old', 'create new', 'update App'])
  expect(effects.cloud.filter(({ type }) => type === 'aws_vpc').map(({ action }) => action)).toEqual([
    'delete',
    'create',
  ])
})

test('an XR that is taken out is deleted with its resources', async () => {
  expect(outline(await effectsOf([app({}), composition(sized('a'))], [composition(sized('a'))]))).toEqual([
    'delete App',
    'delete a',
  ])
})

test('a field that is taken out of a live XR goes', async () => {
  const [xr, resource] = (await play(app({ size: 'a' }), composition(sized('a')))).phases[0].objects
  const rest = [resource, composition(sized('a'))]
  const { objects } = await effectsOf([xr, ...rest], [{ ...xr, spec: { crossplane: xr.spec.crossplane } }, ...rest])
  expect(objects.map(({ fields }) => fields[0].after)).toEqual([undefined, undefined])
})

test('a transition rule refuses the edit', async () => {
  const rest = [
    xrd(object({ size: { ...string, 'x-kubernetes-validations': [{ rule: 'self == oldSelf' }] } })),
    composition(sized('a')),
  ]
  expect(await effectsOf([app({ size: 'a' }), ...rest], [app({ size: 'b' }), ...rest])).toMatchObject({
    objects: [],
    rejected: [{ kind: 'App' }],
  })
})

test('broken text gives an error', async () => {
  expect(await whatIf([], [{ name: 'a.yaml', text: 'a: [' }], BUNDLED_SETTINGS)).toHaveProperty('error')
})

test('reads an edit that was pasted in a Markdown fence', async () => {
  const files = workspace(app({}), composition(disk('data')))
  const fenced = files.map(({ name, text }) => ({ name, text: `Try this:\n\`\`\`yaml\n${text}\n\`\`\`\n` }))
  expect(await whatIf(files, fenced, BUNDLED_SETTINGS)).toMatchObject({ verdict: 'settled', objects: [] })
})
