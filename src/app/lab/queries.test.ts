import { expect, test } from 'vitest'
import { BUNDLED_SETTINGS } from '../../engine/bundled-packs.ts'
import { runSimulation } from '../../engine/simulate.ts'
import { stepsOfKind } from '../../trace/step.ts'
import { experiment, patch } from './queries.ts'
import { STARTERS } from './starters.ts'

const tried = (value, ...transforms) => experiment(BUNDLED_SETTINGS, { value, transforms })
const brief = (cells) => cells.map((cell) => cell && (cell.error ? 'error' : `${cell.text} ${cell.type}`))

test('each stage has its value and type in both modes', async () => {
  const { cells, yaml } = await tried('2', STARTERS['math Multiply'], 'type: string\nstring: {type: Format, fmt: n%d}')
  expect(brief(cells.native)).toEqual(['2 int64', '2048 int64', '"n2048" string', '"n2048" string'])
  expect(brief(cells.function).slice(0, 3)).toEqual(['2 float64', '2048 float64', '"n%!d(float64=2048)" string'])
  expect(yaml).toMatch(/^transforms:\n- type: math\n {2}math:\n {4}type: Multiply\n/)
})

test.each([
  ['fails as it runs', STARTERS.map, ['"a" string', '"a" string', 'error', undefined]],
  ['is refused by validation', 'type: string\nstring: {fmt: x}', ['"a" string', undefined, 'error', undefined]],
  ['cannot be decoded', 'type: map\nmaps: {}', ['"a" string', undefined, 'error', undefined]],
  ['is not a map', 'hello', ['"a" string', undefined, 'error', undefined]],
  ['is empty', '', ['"a" string', undefined, 'error', undefined]],
])('the error stands at the transform that %s', async (_, second, cells) => {
  expect(brief((await tried('a', STARTERS['string ToLower'], second)).cells.function)).toEqual(cells)
})

test('a result that cannot be written fails last', async () => {
  const { cells } = await tried('NaN', STARTERS['convert to float64'])
  expect(cells.native.at(-1).error).toContain('unsupported value: NaN')
})

test('text that is not YAML is named, and nothing runs', async () => {
  const { unreadable, yaml } = await tried('1', 'type: [')
  expect([unreadable, yaml]).toEqual([[undefined, expect.any(String)], undefined])
})

test.each(Object.keys(STARTERS))('the starter %s works on some value', async (name) => {
  const outcomes = await Promise.all(
    ['small', '1', '"1234"', '[a]', '"{}"', '"[]"'].map((value) => tried(value, STARTERS[name])),
  )
  expect(outcomes.some(({ cells }) => cells.function.at(-1)?.text !== undefined)).toBe(true)
})

test('a patch opens as it was written, with the value that it read', async () => {
  const text = `apiVersion: example.org/v1
kind: X
metadata: {name: x}
spec: {size: "10"}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: x}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: X}
  resources:
  - name: a
    base: {apiVersion: example.org/v1, kind: Thing}
    patches:
    - fromFieldPath: spec.size
      transforms:
      - &unit
        type: string
        string: {fmt: "%sGi"}
    - fromFieldPath: spec.absent
      transforms: [*unit]
    - fromFieldPath: spec.size
`
  const { run } = await runSimulation([{ name: 'input.yaml', text }], BUNDLED_SETTINGS)
  const [written, aliased, bare] = stepsOfKind(run.trace, 'patch')
  expect(patch({ run }, written.children[0].id)).toMatchObject({
    mode: 'native',
    value: '"10"',
    transforms: ["type: string\nstring:\n  fmt: '%sGi'"],
  })
  expect(patch({ run }, aliased.id)).toMatchObject({ value: '', transforms: [expect.stringContaining('%sGi')] })
  expect(patch({ run }, bare.id).transforms).toEqual([])
})
