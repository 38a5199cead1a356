import { describe, expect, it } from 'vitest'
import { workspace } from '../compose/testing/pipelines.ts'
import { lateInitialize, plan, render, simulate, terraform } from '../index.ts'
import { app, back, composition, disk, from, object, xrd } from '../simulate/testing/workspace.ts'

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))
const nested = (depth, wrap, value) => times(depth, () => 0).reduce(wrap, value)
const patched = (spec, ...patches) => workspace(app(spec), composition(disk('data', patches)))

describe.each([render, terraform, simulate])('%o', (call) => {
  it.each([
    undefined,
    null,
    'kind: A',
    {},
    [null],
    ['a'],
    [{ name: 'a' }],
    [{ text: '' }],
    [{ name: 'a', text: '', role: 'x' }],
  ])('reports the argument %j', async (files) => {
    expect((await call(files)).findings).toMatchObject([{ code: 'invalid-input', severity: 'error' }])
  })

  const lists = nested(12, (l) => ({ type: 'array', default: times(10, () => ({})), items: object({ l }) }), {
    default: 1n,
  })
  const slowMatch = { type: 'string', string: { type: 'Regexp', regexp: { match: '(a?){1000}b' } } }
  it.each([
    ['files', () => times(5001, (index) => ({ name: `${index}`, text: '' }))],
    ['objects', () => [{ name: 'a', text: 'a: 1\n---\n'.repeat(10_001) }]],
    ['words', () => times(3, (index) => ({ name: `${index}`, text: `a: [${'a,'.repeat(100_000)}]` }))],
    ['steps', () => workspace(app({}), xrd(object({ lists })), composition(disk('data')))],
    ['steps', () => patched({ a: 'a'.repeat(200_000) }, { ...from('spec.a', 'spec.a'), transforms: [slowMatch] })],
    [
      'characters',
      () => patched({ a: 'a'.repeat(100_000) }, ...times(50, (index) => from('spec.a', `spec.a${index}`))),
    ],
  ])('refuses too many %s, at a line', async (what, files) => {
    expect((await call(files())).findings).toMatchObject([
      { code: 'limit', message: expect.stringContaining(what), line: expect.any(Number) },
    ])
  })

  it('counts lines in the right one of two files with one name', async () => {
    const files = ['\n\n\na: b: c\n', '\nd: e: f'].map((text) => ({ name: 'a.yaml', text }))
    expect((await call(files)).findings).toMatchObject([
      { file: 'a.yaml', line: 4 },
      { file: 'a (2).yaml', line: 2 },
    ])
  })
})

it.each([
  ['larger', [from('status', 'spec.a'), back('spec', 'status.left'), back('spec', 'status.right')]],
  ['deeper', [from('status', `spec${'.a'.repeat(150)}`), back('spec', 'status.a')]],
])('stops an object that is %s in every round', async (what, patches) => {
  const { phases, findings } = await simulate(patched({}, ...patches))
  expect([phases, findings]).toMatchObject([[], [{ code: 'limit', message: expect.stringContaining(what) }]])
})

it('gives a thousand findings at most, with the error among them', async () => {
  const { findings } = await render([{ name: 'a', text: `${'a: 1\n'.repeat(2000)}b: *c` }])
  expect([findings.length, findings[0].code, findings.at(-1).code]).toEqual([1001, 'yaml-syntax', 'limit'])
})

describe("a caller's object", () => {
  const VPC = { apiVersion: 'ec2.aws.upbound.io/v1beta1', kind: 'VPC', spec: { forProvider: {} } }
  const cycle = {}
  cycle.tags = cycle
  it.each([
    ['a string', 'a', 'invalid-input'],
    ['a list', [], 'invalid-input'],
    ['one with a function', { tags: { a: () => 1 } }, 'invalid-input'],
    ['one with NaN', { tags: { a: NaN } }, 'invalid-input'],
    ['one with a Map', { tags: new Map() }, 'invalid-input'],
    ['one that holds itself', cycle, 'limit'],
    ['one that repeats a part', nested(60, (part) => ({ a: part, b: part }), 1), 'limit'],
    ['one with a sparse list', { tags: Object.assign([], { length: 2 ** 32 - 1 }) }, 'limit'],
  ])('is refused when it is %s', async (_, bad, code) => {
    const answers = [
      ...(await plan({ type: 'aws_vpc', config: bad, state: null })).diagnostics,
      ...(await plan({ type: 'aws_vpc', config: {}, state: bad })).diagnostics,
      await lateInitialize(bad, {}),
      await lateInitialize(VPC, bad),
    ]
    expect(answers.map((answer) => answer.code)).toEqual([code, code, code, code])
  })

  it('may have undefined fields', async () => {
    const config = { cidr_block: '10.0.0.0/16', tags: undefined }
    expect(await plan({ type: 'aws_vpc', config })).toMatchObject({ actions: ['create'], diagnostics: [] })
  })
})
