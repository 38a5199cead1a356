import { describe, expect, test } from 'vitest'
import { BUNDLED_SETTINGS } from '../../../engine/bundled-packs.ts'
import { runSimulation } from '../../../engine/simulate.ts'
import { applyEdits } from '../../../kube/yaml/apply-edits.ts'

const CODES = /^(misspelt|misplaced|mistyped|missing)-(field|kind)$|in-catalogue$|^field-is|^deprecated-version$/

/** Each finding, with the line that it points at and the text once its fix is made. */
async function check(text) {
  const files = [{ name: 'a.yaml', text }]
  const { diagnostics } = await runSimulation(files, BUNDLED_SETTINGS)
  return diagnostics
    .filter(({ code }) => CODES.test(code))
    .map((finding) => ({
      ...finding,
      line: text.split('\n')[text.slice(0, finding.source.start).split('\n').length - 1].trim(),
      fixed: finding.fix && applyEdits(files, finding.fix.edits)[0].text,
    }))
}

const pasted = (fields, kind = 'Subnet', apiVersion = 'ec2.aws.m.upbound.io/v1beta1') => `apiVersion: ${apiVersion}
kind: ${kind}
metadata: {name: a, namespace: b}
spec:
  forProvider:
    region: eu-west-1
    ${fields}
`

const composition = (name, input) => `apiVersion: example.org/v1
kind: App
metadata: {name: a, namespace: b}
spec: {size: "3", cidr: 10.0.0.0/24}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: c}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  mode: Pipeline
  pipeline:
  - step: s
    functionRef: {name: ${name}}
    input:
${input.replaceAll(/^/gm, '      ')}
`

const patched = (forProvider, patch = '') =>
  composition(
    'function-patch-and-transform',
    `apiVersion: pt.fn.crossplane.io/v1beta1
kind: Resources
resources:
- name: subnet
  base:
    apiVersion: ec2.aws.m.upbound.io/v1beta1
    kind: Subnet
    spec:
      forProvider: ${forProvider}
  patches: [${patch}]`,
  )

const templated = (fields) =>
  composition(
    'function-go-templating',
    `apiVersion: gotemplating.fn.crossplane.io/v1beta1
kind: GoTemplate
source: Inline
inline:
  template: |
${pasted(fields).replace('name: a, namespace: b', 'annotations: {gotemplating.fn.crossplane.io/composition-resource-name: s}').replaceAll(/^/gm, '    ')}`,
  )

describe('a slip is found at its line, and its fix leaves nothing to report', () => {
  test.each([
    ['misspelt-field', pasted('cidr_block: x'), 'cidr_block: x'],
    ['misspelt-field', pasted('vpcIdSelector: {matchLabel: {a: b}}'), 'matchLabel'],
    ['misspelt-field', patched('{region: r, cidrBlok: x}'), 'cidrBlok'],
    [
      'misspelt-field',
      patched('{region: r}', '{fromFieldPath: spec.cidr, toFieldPath: spec.forProvider.cidrBlok}'),
      'cidrBlok',
    ],
    ['misspelt-field', templated('cidrBlok: {{ .observed.composite.resource.spec.cidr }}'), 'cidrBlok'],
    [
      'misplaced-field',
      patched('{region: r}', '{fromFieldPath: spec.cidr, toFieldPath: spec.cidrBlock}'),
      'spec.cidrBlock',
    ],
    ['mistyped-field', pasted('tags: {year: 2024}'), 'year'],
    ['mistyped-field', pasted('mapPublicIpOnLaunch: "true"'), 'mapPublic'],
    ['mistyped-field', pasted('rootBlockDevice: [{volumeSize: 8}]', 'Instance'), 'rootBlockDevice'],
    [
      'mistyped-field',
      patched('{region: r}', '{fromFieldPath: spec.size, toFieldPath: spec.forProvider.ipv4NetmaskLength}'),
      'spec.size',
    ],
    ['misspelt-kind', pasted('', 'Vpc'), 'kind: Vpc'],
  ])('%s %#', async (code, text, line) => {
    const findings = await check(text)
    expect(findings).toMatchObject([{ code, severity: 'warning', line: expect.stringContaining(line) }])
    expect(await check(findings[0].fixed)).toEqual([])
  })
})

test.each([
  [
    'misplaced-field',
    'warning',
    pasted('httpTokens: required', 'Instance'),
    'spec.forProvider.metadataOptions.httpTokens',
  ],
  ['misplaced-field', 'warning', pasted('providerConfigRef: {name: a}'), 'belongs at spec.providerConfigRef'],
  ['field-is-external-name', 'warning', pasted('bucket: b', 'Bucket', 's3.aws.m.upbound.io/v1beta1'), 'external-name'],
  ['missing-field', 'warning', patched('{}'), 'requires spec.forProvider.region'],
  ['field-not-in-catalogue', 'info', pasted('quantumMode: fast'), 'Another release'],
  ['field-not-in-catalogue', 'info', pasted('ingress: []', 'SecurityGroup'), 'only in status'],
  ['kind-not-in-catalogue', 'info', pasted('', 'Wormhole'), 'paste its CRD'],
  ['version-not-in-catalogue', 'info', pasted('other: 1', 'VPC', 'ec2.aws.m.upbound.io/v9'), 'v1beta1'],
])('%s is a %s (%#)', async (code, severity, text, words) => {
  expect(await check(text)).toMatchObject([{ code, severity, message: expect.stringContaining(words) }])
})

test('a required field is not missing while a patch waits to write it', async () => {
  expect(await check(patched('{}', '{fromFieldPath: status.region, toFieldPath: spec.forProvider.region}'))).toEqual([])
})

test('a misspelt required field is one finding', async () => {
  expect(await check(patched('{regoin: r}'))).toMatchObject([{ code: 'misspelt-field' }])
})

test('a finding that a cluster would refuse a resource says that the run went on', async () => {
  const findings = await check(patched('{cidrBlock: 5}'))
  expect(findings.map(({ code }) => code).sort()).toEqual(['missing-field', 'mistyped-field'])
  for (const { message } of findings) expect(message).toContain('Patchbay went on all the same')
})
