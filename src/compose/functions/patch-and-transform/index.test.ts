import { describe, expect, test } from 'vitest'
import { existing, renderIn, template } from '../../patches/testing/workspaces.ts'

const render = (parts) => renderIn('function', parts)
const REQUIRED = '{fromFieldPath: spec.a, policy: {fromFieldPath: Required}}'

test('a Required source holds back a new resource, but not one that exists', async () => {
  const fresh = await render({ resources: template(REQUIRED) })
  expect(fresh.composed).toEqual({})
  expect(fresh.warnings[0]).toContain('not adding new composed resource "r"')
  const later = await render({ resources: template(REQUIRED), observed: [existing()] })
  expect(later.composed.r.metadata.name).toBe('app-r')
  expect(later.warnings[0]).toContain("because 'to' resource already exists")
})

test('a write to the environment turns its whole numbers into integers', async () => {
  const { composed } = await render({
    spec: '{port: 80}',
    input: 'environment: {patches: [{fromFieldPath: spec.port, toFieldPath: port}]}',
    resources: template(
      '{type: FromEnvironmentFieldPath, fromFieldPath: port, toFieldPath: spec.a, transforms: [{type: string, string: {type: Format, fmt: "%d"}}]}',
    ),
  })
  expect(composed.r.spec.a).toBe('80')
})

test('a wildcard in a null counts as an absent source', async () => {
  const { composed } = await render({
    spec: '{a: x}',
    resources: template('{fromFieldPath: spec.a, toFieldPath: "spec.l[*].b"}', { base: 'spec: {l: null}' }),
  })
  expect(composed.r.spec).toEqual({ l: null })
})

test.each([
  [
    'a patch that removes the kind',
    template('{fromFieldPath: spec.num, toFieldPath: kind}'),
    "Object 'Kind' is missing",
  ],
  ['a base that is no map', '{name: r, base: text}', 'cannot parse base template of composed resource "r": json:'],
  ['no base', '{name: r}', 'has no base template'],
  [
    'an unknown PatchSet',
    template('{type: PatchSet, patchSetName: x}'),
    'cannot resolve PatchSets: cannot find PatchSet by name x',
  ],
  [
    'an unknown policy on a Combine',
    template(
      '{type: CombineFromComposite, toFieldPath: spec.a, policy: {toFieldPath: X}, combine: {strategy: string, string: {fmt: x}, variables: [{fromFieldPath: spec.num}]}}',
    ),
    'invalid patch policy X',
  ],
  [
    'a negative regexp group',
    template(
      '{fromFieldPath: spec.num, transforms: [{type: string, string: {type: Regexp, regexp: {match: ".", group: -1}}}]}',
    ),
    'error reading from server: EOF',
  ],
  ['MatchCondition with no condition', template('', { more: 'readinessChecks: [{type: MatchCondition}]' }), 'EOF'],
])('%s ends the pipeline', async (_, resources, message) => {
  const { error } = await render({ spec: '{num: 1}', resources, observed: [existing()] })
  expect(error).toContain(message)
})

test('PatchSets cannot multiply without limit', async () => {
  const many = (item) => Array(250).fill(item).join()
  const input = `patchSets: [{name: s, patches: [${many('{fromFieldPath: a}')}]}]`
  const { error } = await render({ input, resources: template(many('{type: PatchSet, patchSetName: s}')) })
  expect(error).toContain("Patchbay's limit is 50000 patches")
})

test.each([
  ['{type: NonEmpty, fieldPath: status.a}', 'status: {a: ""}', 'True'],
  ['{type: MatchString, fieldPath: status.a, matchString: up}', 'status: {a: down}', 'False'],
  ['{type: MatchFalse, fieldPath: status.a}', 'status: {a: false}', 'True'],
  ['{type: MatchInteger, fieldPath: status.a, matchInteger: 1}', 'status: {a: 1}', 'False'],
  ['{type: MatchCondition, matchCondition: {type: Other, status: Unknown}}', 'status: {}', 'True'],
  ['{type: MatchCondition, matchCondition: {type: Other, status: Unknown}}', '', 'False'],
])('the check %s on %s leaves the XR Ready=%s', async (check, status, ready) => {
  const resources = template('', { more: `readinessChecks: [${check}]` })
  const { composite } = await render({ resources, observed: [existing(status)] })
  expect(composite.status.conditions.find(({ type }) => type === 'Ready').status).toBe(ready)
})

describe('the connection Secret of a Crossplane 2 XR', () => {
  const details = 'connectionDetails: [{name: port, type: FromFieldPath, fromFieldPath: status.port}]'
  const withSettings = (settings) =>
    render({
      spec: '{team: blue}',
      resources: template('', { more: details }),
      input: `writeConnectionSecretToRef: {${settings}}`,
      observed: [existing('status: {port: 80}')],
    })

  test('is composed, under a name that patches may set', async () => {
    const { composed } = await withSettings(
      'namespace: a, patches: [{fromFieldPath: spec.team, toFieldPath: name}, {fromFieldPath: "["}]',
    )
    expect(composed['app-connection-secret']).toMatchObject({
      metadata: { name: 'blue', namespace: 'a' },
      data: { port: 'ODA=' },
    })
  })

  test.each([
    ['{type: ToCompositeFieldPath}', 'unsupported patch type ToCompositeFieldPath at index 0'],
    [REQUIRED, 'cannot apply patch type FromCompositeFieldPath at index 0: spec.a: no such field'],
  ])('fails for %s', async (patch, message) => {
    expect((await withSettings(`patches: [${patch}]`)).error).toContain(message)
  })
})

test("a PatchSet's patch points at its own text, and records what it read and wrote", async () => {
  const patch = '{fromFieldPath: spec.a, toFieldPath: spec.b}'
  const { run } = await render({
    spec: '{a: x}',
    input: `patchSets: [{name: s, patches: [${patch}]}]`,
    resources: template('{type: PatchSet, patchSetName: s}'),
  })
  const { source, reads, writes } = run.trace.steps.find(({ kind }) => kind === 'patch')
  expect(run.workspace.files[1].text.slice(source.start, source.end)).toBe(patch)
  expect([reads[0].path, writes[0].paths]).toEqual([['spec', 'a'], [['spec', 'b']]])
})
