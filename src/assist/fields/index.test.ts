import { describe, expect, test } from 'vitest'
import { composition, editorAt, NETWORK, paste, step, XR, XRD } from '../testing/editor.ts'

const at = (text: string) => editorAt(paste(XRD, text, XR))
const inNetwork = (from: string, to: string) => at(NETWORK.replace(from, to))
const SCENARIO = 'apiVersion: patchbay/v1\nkind: Scenario\n'

describe('keys', () => {
  test.each([
    ['a Composition', composition('mo‸'), ['mode', 'pipeline', 'resources'], ['compositeTypeRef']],
    ['a native patch', composition('resources:\n- patches:\n  - policy:\n      ‸'), ['mergeOptions'], ['toFieldPath']],
    [
      'a patch in a pipeline',
      step('patch-and-transform', 'resources:\n- patches:\n  - policy: {‸}'),
      ['toFieldPath'],
      ['mergeOptions'],
    ],
    ['a new list item', composition('pipeline:\n- step: a\n- ‸'), ['step', 'functionRef', 'requirements'], []],
    ['go-templating', step('go-templating', 'inline:\n  ‸'), ['template', 'templates'], []],
    ['auto-ready', step('auto-ready', '‸'), ['apiVersion', 'ttl'], []],
    ['environment-configs', step('environment-configs', 'spec:\n  env‸'), ['environmentConfigs'], []],
    ['extra-resources', step('extra-resources', 'spec:\n  extraResources:\n  - kind: A\n    ‸'), ['into'], ['kind']],
    ['sequencer', step('sequencer', 'rules:\n- ‸'), ['sequence'], []],
    ['cel-filter', step('cel-filter', 'filters: [{name: a, ex‸}]'), ['expression'], ['name']],
    ['status-transformer', step('status-transformer', 'statusConditionHooks:\n- ‸'), ['matchers'], []],
    ['a Scenario event', `${SCENARIO}events:\n- ‸`, ['cloudPatch', 'after'], []],
    [
      'an applied object',
      `${SCENARIO}events:\n- apply:\n    apiVersion: example.org/v1\n    kind: Network\n    spec:\n      ‸`,
      ['octet'],
      [],
    ],
    ['a FunctionOutput', 'apiVersion: patchbay/v1\nkind: FunctionOutput\n‸', ['step', 'output'], []],
    ['an XRD’s schema', XRD.replace('enum: [EU, US]', 'patt‸'), ['pattern', 'enum'], ['type']],
    ['an XR', XR.replace('octet: 40', '‸\n  octet: 40'), ['team', 'crossplane'], ['octet', 'location']],
    ['a base', NETWORK.replace('enableDnsHostnames: true', 'cid‸'), ['cidrBlock', 'ipv4IpamPoolIdSelector'], ['arn']],
    [
      'another provider’s kind',
      'apiVersion: vault.upbound.io/v1\nkind: Policy\nspec:\n  ‸',
      ['forProvider', 'deletionPolicy'],
      [],
    ],
    [
      'a Helm release',
      'apiVersion: helm.crossplane.io/v1beta1\nkind: Release\nspec:\n  forProvider:\n    ‸',
      ['chart'],
      [],
    ],
    ['a package', 'apiVersion: pkg.crossplane.io/v1\nkind: Provider\nspec:\n  ‸', [], ['forProvider']],
    ['an empty document', '‸', ['apiVersion', 'kind'], ['spec']],
  ])('of %s', async (_name, text, offered, withheld) => {
    const labels = await at(text).labels()
    expect(labels).toEqual(expect.arrayContaining(offered))
    expect(labels.filter((label) => withheld.includes(label))).toEqual([])
  })

  test('a key brings the opening of its value', async () => {
    expect(await at(composition('pipeline:\n- fun‸')).accept('functionRef')).toContain('- functionRef:\n      \n')
    expect(await at(composition('pipe‸')).accept('pipeline')).toContain('  pipeline:\n  - \n')
    expect(await at(composition('pipeline:\n  ‸')).accept('step')).toContain('    - step: \n')
    expect(await at(composition('mo‸dus: Pipeline')).accept('mode')).toContain('  mode: Pipeline\n')
  })

  test('required keys come first', async () => {
    expect((await inNetwork('enableDnsHostnames: true', '‸').suggestions())[0]).toMatchObject({
      label: 'region',
      detail: 'string, required',
    })
  })

  test('a claim has the fields of a claim', async () => {
    const xrd = XRD.replace('scope: Namespaced', 'scope: LegacyCluster\n  claimNames: {kind: Net, plural: nets}')
    const labels = await editorAt(paste(xrd, 'apiVersion: example.org/v1\nkind: Net\nspec:\n  ‸')).labels()
    expect(labels).toEqual(expect.arrayContaining(['location', 'compositeDeletePolicy']))
  })

  test('prose, fences and other mistakes around the cursor do not matter', async () => {
    const text = `Look: this\n\`\`\`yaml\n${composition('bad: [unclosed\nmode: ‸')}\n\`\`\`\nkind: Other`
    expect(await editorAt(paste(text.replaceAll('\n', '\r\n'))).labels()).toEqual(['Resources', 'Pipeline'])
  })

  test.each(['# mo‸', 'mode: Pipeline # ‸', 'mode:‸'])('nothing is offered at %s', async (line) => {
    expect(await at(composition(line)).labels()).toEqual([])
  })
})

describe('values', () => {
  test.each([
    [XR.replace('EU', '‸'), ['EU', 'US']],
    [`${SCENARIO}client: ‸`, ['sdk', 'cli']],
    [`${SCENARIO}upjet: {applyStateFuncToParams: ‸}`, ['true', 'false']],
    [NETWORK.replace('patchSetName: common', 'patchSetName: ‸'), ['common']],
    [`${NETWORK}---\n${SCENARIO}events:\n- delete: {resource: ‸}`, ['vpc', 'subnet']],
    [
      `${NETWORK}  - functionRef: {name: function-sequencer}\n    input:\n      rules:\n      - sequence:\n        - ‸`,
      ['vpc', 'subnet'],
    ],
    [`${NETWORK}---\napiVersion: patchbay/v1\nkind: FunctionOutput\nstep: ‸`, ['patch-and-transform']],
    [XRD.replace('[location, octet]', '[location, ‸]'), ['octet', 'team']],
    [XRD.replace('kind: Network', 'kind: ‸'), []],
    [NETWORK.replace('kind: Network', 'kind: ‸'), ['Network']],
    [NETWORK.replace('kind: Resources', 'kind: ‸'), ['Resources']],
    [step('sequencer', 'apiVersion: ‸'), ['sequencer.fn.crossplane.io/v1beta1']],
  ])('%#', async (text, labels) => {
    expect(await at(text).labels()).toEqual(labels)
  })

  test('the patch types are those of the mode', async () => {
    const patches = 'resources:\n- patches:\n  - type: ‸'
    expect(await at(composition(patches)).labels()).not.toContain('FromEnvironmentFieldPath')
    expect(await at(step('patch-and-transform', patches)).labels()).toContain('FromEnvironmentFieldPath')
  })

  test('a word that YAML would retype is quoted', async () => {
    const text = composition('resources:\n- readinessChecks:\n  - matchCondition:\n      status: T‸')
    expect(await at(text).accept('True')).toContain('status: "True"')
  })

  test('a kind completes from its apiVersion, and the reverse', async () => {
    const kinds = await inNetwork('kind: VPC', 'kind: Sec‸').labels()
    expect(kinds).toContain('SecurityGroup')
    expect(kinds).not.toContain('Bucket')
    expect(await inNetwork('ec2.aws.m.upbound.io/v1beta1', '‸').labels()).toContain('ec2.aws.upbound.io/v1beta1')
  })

  test('a kind with no apiVersion brings one', async () => {
    expect(await at(composition('resources:\n- base:\n    kind: VPCE‸')).accept('VPCEndpoint')).toContain(
      '      apiVersion: ec2.aws.m.upbound.io/v1beta1\n      kind: VPCEndpoint\n',
    )
  })
})

describe('hover', () => {
  test('on a key of a base gives the catalogue’s facts', async () => {
    const found = await inNetwork('enableDnsHostnames: true', 'cidr‸Block: x').hover()
    expect(found).toMatchObject({ title: 'cidrBlock: string', back: 4, ahead: 5 })
    expect(found?.paragraphs[0]).toMatch(/cidr_block.*replacement/)
  })

  test('on a key of an XR gives its XRD’s description and limits', async () => {
    const xrd = XRD.replace(
      'type: integer',
      'type: integer\n                description: Second octet.\n                maximum: 255',
    )
    expect(await editorAt(paste(xrd, XR.replace('octet', 'o‸ctet'))).hover()).toMatchObject({
      title: 'octet: integer, required',
      paragraphs: ['Second octet.', 'maximum: 255'],
    })
  })

  test('on a value says what it does', async () => {
    expect((await inNetwork(': Required', ': Req‸uired').hover())?.paragraphs[0]).toContain('not created until')
    expect((await inNetwork('kind: VPC', 'kind: V‸PC').hover())?.paragraphs[0]).toContain('aws_vpc')
  })
})
