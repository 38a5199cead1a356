import { expect, test } from 'vitest'
import { applyEdits } from '../kube/yaml/apply-edits.ts'
import { marksOf, NETWORK, paste, step, XR, XRD } from './testing/editor.ts'

const ALL = [XRD, NETWORK, XR].join('---\n')

test('a sound workspace has no mistakes', async () => {
  expect((await marksOf(paste(ALL))).mistakes).toEqual([])
})

test.each([
  ['an XRD', ALL, 'default: platform', 'defualt: platform', 'unknown-field'],
  ['an XRD', ALL, 'scope: Namespaced', 'scope: namespaced', 'unknown-value'],
  [
    'a pipeline step',
    `${ALL}---\n${NETWORK.replace('kind: Network', 'kind: Other')}`,
    /functionRef(?![^]*functionRef)/,
    'functionref',
    'unknown-field',
  ],
  ['a Composition with no XR', NETWORK, 'type: ToCompositeFieldPath', 'type: ToCompositFieldPath', 'unknown-value'],
  ['a base with no XR', NETWORK, 'enableDnsHostnames', 'enableDNSHostnames', 'unknown-field'],
  [
    'an input',
    step('status-transformer', 'statusConditionHooks:\n- setConditions:\n  - condition: {status: "True"}'),
    '"True"',
    'True',
    'wrong-type',
  ],
])('a slip in %s is marked, and its fix mends it', async (_name, text, right, wrong, code) => {
  const files = paste(text.replace(right, wrong))
  const { mistakes } = await marksOf(files)
  expect(mistakes.map((mistake) => mistake.code)).toEqual([code])
  expect(applyEdits(files, mistakes[0]!.fix!.edits)[0]!.text).toBe(text)
})

test('a missing field is marked at its parent', async () => {
  const { mistakes } = await marksOf(paste(ALL.replace('    plural: networks\n', '')))
  expect(mistakes.map(({ message }) => message)).toEqual(['names needs plural.'])
})

test.each([
  ['toFieldPath: status.vpcId', 'toFeildPath: status.vpcId'],
  ['type: ToCompositeFieldPath', 'type: ToComposite'],
  ['type: map', 'type: Map'],
  ['patchSetName: common', 'patchSetName: [common]'],
  ['enableDnsHostnames', 'enableDNSHostnames'],
  ['location: EU', 'location: Mars'],
  ['octet: 40', 'octet: 40\n  taem: a'],
  ['mode: Pipeline', 'mode: pipeline'],
])('%s as %s is marked once', async (right, wrong) => {
  const text = ALL.replace(right, wrong)
  const { findings, mistakes } = await marksOf(paste(text))
  const start = text.indexOf(wrong)
  const here = [...findings, ...mistakes].filter(
    ({ source }) => source && source.start >= start && source.start < start + wrong.length,
  )
  expect(here).toHaveLength(1)
  expect(mistakes.filter((mistake) => !here.includes(mistake))).toEqual([])
})

test('an XR is held to its XRD with no Composition too', async () => {
  const files = paste(XRD, XR.replace('EU', 'Mars').replace('40', 'many'))
  const { findings, mistakes } = await marksOf(files)
  const marked = [...findings, ...mistakes].map(
    ({ source }) => source && files[0]!.text.slice(source.start, source.end),
  )
  expect(marked.filter((text) => /^(?:\w+: )?(?:Mars|many)$/.test(text ?? ''))).toHaveLength(2)
})

test('an XR with no XRD is not taken for a managed resource, whatever its group', async () => {
  const text = [NETWORK, XR].join('---\n').replaceAll('example.org', 'example.crossplane.io')
  expect((await marksOf(paste(text))).mistakes).toEqual([])
})

test('the faults after the first of an input are marked too', async () => {
  const { findings, mistakes } = await marksOf(paste(ALL.replaceAll('transforms:', 'transform:')))
  expect(findings.filter(({ code }) => code === 'function-input-invalid')).toHaveLength(1)
  expect(mistakes).toHaveLength(2)
})
