import { describe, expect, test } from 'vitest'
import { existing, renderFiles, template, workspace } from '../../../compose/patches/testing/workspaces.ts'
import { BUNDLED_SETTINGS } from '../../../engine/bundled-packs.ts'
import { runSimulation } from '../../../engine/simulate.ts'
import { applyEdits } from '../../../kube/yaml/apply-edits.ts'
import { lazy, rules } from './index.ts'

const sets = await Promise.all(lazy.map(async ({ when, load }) => ({ when, rules: (await load()).rules })))

function findingsIn(run) {
  const needed = sets.filter(({ when }) => run.trace.steps.some(when)).flatMap((set) => set.rules)
  return [...rules, ...needed].flatMap((rule) => [...rule(run)])
}

const through = (transform, from = 'spec.a') => template(`{fromFieldPath: ${from}, transforms: [${transform}]}`)
const format = (fmt) => `{type: string, string: {type: Format, fmt: "${fmt}"}}`
const combine = (fmt) =>
  template(
    `{type: CombineFromComposite, toFieldPath: spec.a, combine: {strategy: string, string: {fmt: "${fmt}"}, variables: [{fromFieldPath: kind}, {fromFieldPath: spec.a}]}}`,
  )
const requires = (path) => `{fromFieldPath: ${path}, toFieldPath: spec.a, policy: {fromFieldPath: Required}}`
const feeds = (path) => `{type: ToCompositeFieldPath, fromFieldPath: status.id, toFieldPath: ${path}}`
const xrd = (properties) => `apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: {name: xapps.ex.org}
spec:
  group: ex.org
  scope: Cluster
  names: {kind: XApp, plural: xapps}
  versions:
  - {name: v1, served: true, referenceable: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {${properties}}}}}}}`
const sizeDefault = (parent) => xrd(`${parent}: {type: object, properties: {size: {type: string, default: small}}}`)

describe('a quick fix mends what its finding reports', () => {
  test.each([
    [
      'patch-invalid',
      'function',
      { spec: '{a: x}', resources: through('{type: string, string: {fmt: "%s!"}}') },
      { a: 'x!' },
    ],
    [
      'patch-invalid',
      'native',
      { spec: '{a: x}', resources: template('{fromFieldPath: spec.a, policy: {fromFieldPath: required}}') },
      { a: 'x' },
    ],
    [
      'patch-invalid',
      'native',
      { spec: '{a: "1"}', resources: through('{type: match, match: {patterns: [{literal: 1, result: one}]}}') },
      { a: 'one' },
    ],
    [
      'composition-field-dropped',
      'native',
      { spec: '{a: x}', resources: template('{fromFieldPath: spec.a, toFieldpath: spec.b}') },
      { b: 'x' },
    ],
    [
      'transform-input-type',
      'function',
      { spec: '{a: true}', resources: through('{type: map, map: {"true": up}}') },
      { a: 'up' },
    ],
    [
      'map-key-missing',
      'native',
      { spec: '{a: "NO"}', resources: through('{type: map, map: {NO: Norway}}') },
      { a: 'Norway' },
    ],
    ['format-garbled', 'function', { spec: '{a: 80}', resources: through(format('%d')) }, { a: '80' }],
    ['format-garbled', 'function', { spec: '{a: 80}', resources: combine('%s:%04d') }, { a: 'XApp:0080' }],
    ['format-garbled', 'native', { spec: '{a: 80}', resources: through(format('%s')) }, { a: '80' }],
    [
      'format-exponent',
      'function',
      { spec: '{a: 111122223333}', resources: combine('%s-%v') },
      { a: 'XApp-111122223333' },
    ],
    ['yaml-retyped', 'native', { resources: template('', { base: 'spec: {version: 1.30}' }) }, { version: '1.30' }],
    ['yaml-retyped', 'function', { spec: '{a: 012345678901}', resources: through('') }, { a: '012345678901' }],
    [
      'dotted-key',
      'native',
      {
        metadata: 'labels: {ex.org/a: x}',
        resources: template('{fromFieldPath: metadata.labels.ex.org/a, toFieldPath: spec.a}'),
      },
      { a: 'x' },
    ],
    [
      'dotted-key',
      'function',
      { resources: template('{fromFieldPath: kind, toFieldPath: spec.forProvider.tags.ex.org/a}') },
      { forProvider: { tags: { 'ex.org/a': 'XApp' } } },
    ],
    [
      'claim-field',
      'native',
      {
        metadata: 'labels: {crossplane.io/claim-name: c}',
        spec: '{claimRef: {namespace: demo}}',
        resources: template('{fromFieldPath: metadata.namespace, toFieldPath: spec.a}'),
      },
      { a: 'demo' },
    ],
    [
      'default-not-applied',
      'function',
      { others: [sizeDefault('params')], resources: through('', 'spec.params.size') },
      { params: { size: 'small' } },
    ],
    [
      'source-undeclared',
      'function',
      { others: [xrd('region: {type: string}')], spec: '{region: eu}', resources: through('', 'spec.regoin') },
      { regoin: 'eu' },
    ],
    ['source-misspelt', 'native', { spec: '{params: {size: s}}', resources: through('', 'spec.size') }, { size: 's' }],
    [
      'collection-replaced',
      'function',
      { spec: '{a: [b]}', resources: template('{fromFieldPath: spec.a}', { base: 'spec: {a: [a]}' }) },
      { a: ['a', 'b'] },
    ],
    [
      'collection-replaced',
      'native',
      {
        spec: '{a: {k: b}}',
        resources: template(['{fromFieldPath: kind, toFieldPath: spec.a.kind}', '{fromFieldPath: spec.a}']),
      },
      { a: { k: 'b', kind: 'XApp' } },
    ],
    [
      'label-not-a-string',
      'native',
      { spec: '{a: 1}', resources: template('{fromFieldPath: spec.a, toFieldPath: metadata.labels.a}') },
      undefined,
    ],
  ])('%s in %s mode (%#)', async (code, mode, parts, spec) => {
    const files = workspace(mode, parts)
    const findings = findingsIn((await renderFiles(files)).run)
    expect(findings.map((finding) => finding.code)).toEqual([code])
    const mended = await renderFiles(applyEdits(files, findings[0].fix.edits))
    expect(findingsIn(mended.run)).toEqual([])
    expect(mended.composed.r.spec).toEqual(spec)
  })
})

describe('a finding says what happened, at its text', () => {
  test.each([
    [
      'error patch-failed',
      'toFieldPath: "spec.l[*]"',
      'only to fields that exist',
      { resources: template('{fromFieldPath: kind, toFieldPath: "spec.l[*]"}') },
    ],
    ['error patch-failed', 'fromFieldPath: spec..a', 'cannot read its source', { resources: through('', 'spec..a') }],
    [
      'error transform-failed',
      '{type: convert',
      'invalid syntax',
      { resources: through('{type: convert, convert: {toType: int}}', 'kind') },
    ],
    ['error base-invalid', '{name: r}', 'has no base template', { resources: '{name: r}' }],
    [
      'warning readiness-check-failed',
      '{type: MatchInteger',
      'can never pass',
      {
        observed: [existing('status: {a: 1}')],
        resources: template('', {
          more: 'readinessChecks: [{type: MatchInteger, fieldPath: status.a, matchInteger: 1}]',
        }),
      },
    ],
    ['warning format-garbled', 'fmt: ', 'Write %% for', { resources: through(format('%s %Y'), 'kind') }],
    [
      'warning join-trailing-separator',
      'join: ',
      '"a, b,"',
      { spec: '{a: [a, b]}', resources: through('{type: string, string: {type: Join, join: {separator: ", "}}}') },
    ],
    [
      'warning match-fell-back',
      '{type: match',
      '"old" is the value being overwritten',
      {
        spec: '{a: x}',
        resources: template(
          '{fromFieldPath: spec.a, transforms: [{type: match, match: {patterns: [{type: literal, literal: old, result: a}], fallbackValue: b}}]}',
          { base: 'spec: {a: old}' },
        ),
      },
    ],
    [
      'warning status-never-written',
      'fromFieldPath: status.vpcID',
      'Write status.vpcId',
      { resources: template([feeds('status.vpcId'), '{fromFieldPath: status.vpcID}']) },
    ],
    [
      'warning write-outside-status',
      'toFieldPath: spec.a',
      "only the XR's status",
      { observed: [existing('status: {id: x}')], resources: template(feeds('spec.a')) },
    ],
    [
      'warning write-discarded',
      'toFieldPath: metadata.name',
      'keeps its name',
      { observed: [existing()], resources: template('{fromFieldPath: metadata.name, toFieldPath: metadata.name}') },
    ],
    [
      'info write-overwritten',
      'toFieldPath: spec.a',
      'replaces it with "ex.org/v1"',
      {
        resources: template([
          '{fromFieldPath: kind, toFieldPath: spec.a}',
          '{fromFieldPath: apiVersion, toFieldPath: spec.a}',
        ]),
      },
    ],
    ['warning duplicate-template-name', 'name: r', 'also named r', { resources: [template(''), template('')] }],
    [
      'info resource-held',
      'fromFieldPath: status.a',
      'which vpc will write once it has status.id',
      { resources: [template(requires('status.a')), template(feeds('status.a'), { name: 'vpc' })] },
    ],
    [
      'warning required-source-missing',
      'fromFieldPath: spec.b',
      'applied without spec.a',
      { observed: [existing()], resources: template(requires('spec.b')) },
    ],
  ])('%s at %s', async (kind, text, words, parts) => {
    const files = workspace('function', parts)
    const findings = findingsIn((await renderFiles(files)).run)
    expect(findings.map(({ severity, code }) => `${severity} ${code}`)).toEqual([kind])
    expect(findings[0].message).toContain(words)
    expect(files[1].text.slice(findings[0].source.start).slice(0, text.length)).toBe(text)
  })
})

test.each(['native', 'function'])(
  'resources that wait for each other are told from one that waits on them: %s',
  async (mode) => {
    const resources = [
      template([requires('status.b'), feeds('status.a')], { name: 'a' }),
      template([requires('status.a'), feeds('status.b')], { name: 'b' }),
      template(requires('status.a'), { name: 'c' }),
    ]
    const findings = findingsIn((await renderFiles(workspace(mode, { resources }))).run)
    expect(findings.map(({ code }) => code)).toEqual([
      'resources-wait-for-each-other',
      'resources-wait-for-each-other',
      'resource-held',
    ])
  },
)

describe('no alarm', () => {
  test.each([
    ['an optional field that is not set', { spec: '{zone: a}', resources: through('', 'spec.region') }],
    [
      'the default of a selector that is not used',
      { others: [sizeDefault('vpcSelector')], resources: through('', 'spec.vpcSelector.size') },
    ],
    ['a file mode in octal', { resources: template('', { base: 'spec: {defaultMode: 0644, cpu: 1.0}' }) }],
    [
      'a match with a fallback',
      {
        resources: through(
          '{type: match, match: {patterns: [{type: literal, literal: a, result: b}], fallbackValue: c}}',
          'kind',
        ),
      },
    ],
  ])('for %s', async (_, parts) => {
    expect(findingsIn((await renderFiles(workspace('function', parts))).run)).toEqual([])
  })

  test('for a wait that a later round ends', async () => {
    const feeder = template('{type: ToCompositeFieldPath, fromFieldPath: kind, toFieldPath: status.a}', {
      name: 'first',
    })
    const { run } = await runSimulation(
      workspace('function', { resources: [template(requires('status.a')), feeder] }),
      BUNDLED_SETTINGS,
    )
    expect(findingsIn(run)).toEqual([])
  })
})

test('a source that is still absent when a simulation settles is explained', async () => {
  const files = workspace('function', { spec: '{region: eu}', resources: template(requires('spec.regoin')) })
  const { run } = await runSimulation(files, BUNDLED_SETTINGS)
  expect(findingsIn(run).map(({ code }) => code)).toEqual(['source-misspelt', 'resource-held'])
})
