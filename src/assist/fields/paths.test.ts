import { expect, test } from 'vitest'
import { composition, editorAt, indent, NETWORK, paste, samplesOf, step, XR, XRD } from '../testing/editor.ts'

const LABELLED = XR.replace('name: lab', 'name: lab\n  labels: {example.org/tier: gold}')
const CONFIG =
  'apiVersion: apiextensions.crossplane.io/v1beta1\nkind: EnvironmentConfig\nmetadata: {name: a}\ndata: {zone: b}'
const samples = await samplesOf(paste(XRD, NETWORK, LABELLED))

const at = (text: string) => editorAt(paste(XRD, text, LABELLED, CONFIG), samples)
const inVpc = (patch: string) => at(NETWORK.replace('        patches:\n', `$&${indent(patch, 8)}\n`))

test('a source completes from the XR with its values, set fields first', async () => {
  const details = await inVpc('- fromFieldPath: spec.‸').details()
  expect(details).toMatchObject({ location: '"EU"', octet: '40', team: '"platform"' })
  expect(await inVpc('- fromFieldPath: status.‸').details()).toHaveProperty('vpcId', expect.stringMatching(/^"vpc-/))
})

test('with no run and no XR, the XRD gives the fields', async () => {
  const text = composition('resources:\n- patches:\n  - fromFieldPath: spec.‸')
  expect(await editorAt(paste(XRD, text)).details()).toMatchObject({ octet: 'integer' })
})

test('with no XRD, a claim gives the fields of its XR', async () => {
  const text = composition('resources:\n- patches:\n  - fromFieldPath: spec.‸').replace(
    'kind: Network',
    'kind: XNetwork',
  )
  expect(await editorAt(paste(XR, text)).labels()).toEqual(['location', 'octet'])
})

test.each([
  ['- toFieldPath: spec.forProvider.‸', 'cidrBlock'],
  ['- type: ToCompositeFieldPath\n  fromFieldPath: status.atProvider.‸', 'arn'],
  ['- toFieldPath: status.‸\n  type: ToCompositeFieldPath', 'vpcId'],
  ['- type: FromEnvironmentFieldPath\n  fromFieldPath: ‸', 'zone'],
  ['- type: ToEnvironmentFieldPath\n  toFieldPath: ‸', 'zone'],
  ['- type: CombineFromComposite\n  combine:\n    variables:\n    - fromFieldPath: spec.‸', 'octet'],
  ['- type: CombineToComposite\n  combine:\n    variables: [{fromFieldPath: status.‸}]', 'atProvider'],
  ['- fromFieldPath: a\nreadinessChecks:\n- fieldPath: status.atProvider.‸', 'id'],
  ['- fromFieldPath: a\nconnectionDetails:\n- fromFieldPath: "status.atProvider.‸"', 'id'],
  ['- toFieldPath: spec.managementPolicies[‸', '*'],
])('%s offers %s', async (patch, label) => {
  const text = NETWORK.replace('        patches:\n', `$&${indent(patch, 8)}\n`)
  expect(await editorAt(paste(XRD, text, XR, CONFIG)).labels()).toContain(label)
})

test('a PatchSet writes to the kinds that use it', async () => {
  const labels = await at(NETWORK.replace('spec.forProvider.region', 'spec.forProvider.‸')).labels()
  expect(labels).toEqual(expect.arrayContaining(['enableDnsHostnames', 'availabilityZone']))
})

test('environment patches go between the XR and the environment', async () => {
  const patch = (lines: string) => step('patch-and-transform', `environment:\n  patches:\n  - ${lines}`)
  const labels = (lines: string) => editorAt(paste(XRD, patch(lines), CONFIG)).labels()
  expect(await labels('toFieldPath: ‸')).toEqual(['zone'])
  expect(await labels('{type: ToCompositeFieldPath, fromFieldPath: ‸}')).toEqual(['zone'])
  expect(await labels('{type: ToCompositeFieldPath, toFieldPath: status.‸}')).toContain('vpcId')
})

test('a path goes on into the manifest of an Object', async () => {
  const base =
    '{apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, spec: {forProvider: {manifest: {apiVersion: v1, kind: Secret}}}}'
  const text = composition(`resources:\n- base: ${base}\n  patches:\n  - toFieldPath: spec.forProvider.manifest.‸`)
  expect(await at(text).labels()).toContain('stringData')
})

test.each([
  ['- fromFieldPath: metadata.labels.ex‸', '- fromFieldPath: metadata.labels[example.org/tier]\n'],
  ['- fromFieldPath: metadata.labels[example.o‸]', '- fromFieldPath: metadata.labels[example.org/tier]\n'],
  ['- fromFieldPath: metadata.labels["‸"]', '- fromFieldPath: metadata.labels["example.org/tier"]\n'],
  ['- {fromFieldPath: metadata.labels.‸}', '- {fromFieldPath: "metadata.labels[example.org/tier]"}\n'],
])('a dotted key gets brackets: %s', async (patch, result) => {
  expect(await inVpc(patch).accept('example.org/tier')).toContain(result)
})

test('only the segment under the cursor is replaced', async () => {
  expect(await inVpc('- fromFieldPath: sp‸ek.octet').accept('spec')).toContain('- fromFieldPath: spec.octet\n')
})

test('hover shows what a path holds', async () => {
  expect(await inVpc('- fromFieldPath: spec.oc‸tet').hover()).toMatchObject({
    title: 'spec.octet: integer',
    paragraphs: ['Now 40'],
  })
  expect((await inVpc('- fromFieldPath: spec.no‸ne').hover())?.paragraphs).toEqual(['Not set.'])
})

test('values outlast a run that the half-typed line failed', async () => {
  const halfTyped = NETWORK.replace('fromFieldPath: status.vpcId', 'fromFieldPath: status.')
  const kept = await samplesOf(paste(XRD, halfTyped.replace('spec.team', ''), XR), samples)
  const details = await editorAt(
    paste(XRD, halfTyped.replace('Path: status.\n', 'Path: status.‸\n'), XR),
    kept,
  ).details()
  expect(details.vpcId).toMatch(/^"vpc-/)
})

test.each([
  [undefined, '40'],
  ['lab', '40'],
  ['other', '41'],
])('of two XRs, with %s selected, the value shown is %s', async (selected, octet) => {
  const other = XR.replace('name: lab', 'name: other').replace('octet: 40', 'octet: 41')
  const both = await samplesOf(paste(XRD, NETWORK, XR, other), new Map(), selected)
  const typing = NETWORK.replace('Path: spec.octet', 'Path: spec.‸')
  expect(await editorAt(paste(XRD, typing, XR, other), both).details()).toMatchObject({ octet })
})
