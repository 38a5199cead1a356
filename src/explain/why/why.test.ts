import { describe, expect, test } from 'vitest'
import {
  inline,
  filesOf,
  thing,
  traceFiles,
  withTemplate,
} from '../../compose/functions/go-templating/testing/workspace.ts'
import { BUNDLED_SETTINGS } from '../../engine/bundled-packs.ts'
import { runSimulation } from '../../engine/simulate.ts'
import { spellPath } from '../../go/path.ts'
import { parseFieldPath } from '../../kube/fieldpath.ts'
import type { StoreName } from '../../trace/place.ts'
import { stepsOfKind, type Step } from '../../trace/step.ts'
import { edgesOf } from '../graph.ts'
import { rosterOf } from '../roster.ts'
import type { Run } from '../rule.ts'
import { networkRun } from '../testing/network.ts'
import { leafChains, passesThrough } from './affects.ts'
import { whyArgument, whyField, whyNotReady } from './index.ts'
import type { Link } from './link.ts'
import { outline } from './outline.ts'

const memberOf = (run: Run, name: string) => rosterOf(run).members.find((member) => member.name === name)!

function placeOf(run: Run, name: string, store: StoreName = 'cluster') {
  const ref = memberOf(run, name).objects.at(-1)!
  return run.timeline
    .worldAt()
    .find(({ place }) => place.store === store && place.ref.name === ref.name && place.ref.kind === ref.kind)!.place
}

/** Each row's title and value, and the start of the text that it leads to. */
function told(run: Run, ...links: Link[]) {
  return outline(run, links).map(({ depth, title, value, source }) => {
    const text =
      source &&
      run.workspace.files
        .find(({ name }) => name === source.range.file)!
        .text.slice(source.range.start, source.range.end)
    return ['  '.repeat(depth) + title, value && `${value.text} ${value.type}`, text?.split('\n')[0]]
      .filter(Boolean)
      .join(' | ')
  })
}

const why = (run: Run, name: string, path: string, store?: StoreName) =>
  told(run, whyField(run, { place: placeOf(run, name, store), path: parseFieldPath(path) }))

const unready = (run: Run, name: string, step?: Step) =>
  told(run, whyNotReady(run, memberOf(run, name), step).readiness)

const VPC_PATCH = '        - type: ToCompositeFieldPath'
const withVpcPatches = (patches: string) => (text: string) =>
  text.replace(VPC_PATCH, `${patches.replace(/^/gm, '        ')}\n${VPC_PATCH}`)

const bySelector = (text: string) =>
  text
    .replace(/ {8}- fromFieldPath: status.vpcId\n(.*\n){3}/, '')
    .replace('kind: Subnet', 'kind: Subnet\n          spec: {forProvider: {vpcIdSelector: {matchControllerRef: true}}}')

const simulated = async (text: string) => (await runSimulation([{ name: 'all.yaml', text }], BUNDLED_SETTINGS)).run

const NATIVE = `apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {name: xapps.example.org}
spec:
  group: example.org
  names: {kind: XApp, plural: xapps}
  claimNames: {kind: App, plural: apps}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema: {type: object, properties: {spec: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
---
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: team}
spec: {size: 3, data: {a: x, b: z}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: app}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
  resources:
  - name: out
    base: {apiVersion: example.org/v1, kind: Thing, spec: {size: 3}}
    patches:
    - {fromFieldPath: spec.size}
    - {fromFieldPath: spec.data}
    - {fromFieldPath: spec.colour}
`

describe('why this value', () => {
  test('leads through a transform to the XR, with each Go type', async () => {
    expect(why(await networkRun(), 'vpc', 'spec.forProvider.cidrBlock')).toMatchInlineSnapshot(`
      [
        "Applied by Crossplane | "10.40.0.0/16" string",
        "FromCompositeFieldPath patch | "10.40.0.0/16" string | fromFieldPath: spec.octet",
        "Transform: string | "10.40.0.0/16" string | type: string",
        "Sent to the function, where every number is a float64 | 40 float64",
        "Written in Network lab | 40 int64 | 40",
      ]
    `)
  })

  test('leads across rounds, through the XR’s status, to an ID that was made up', async () => {
    expect(why(await networkRun(), 'subnet', 'vpc_id', 'cloud').map((row) => row.split(' | ')[0]))
      .toMatchInlineSnapshot(`
      [
        "Sent to the cloud",
        "Converted by Upjet",
        "Applied by Crossplane",
        "FromCompositeFieldPath patch",
        "Saved in the XR’s status",
        "ToCompositeFieldPath patch",
        "Observed by the provider",
        "Read from the cloud",
        "Made up by Patchbay in place of the cloud",
      ]
    `)
  })

  test('branches at a Combine, to the XR and to the XRD’s default', async () => {
    const patch = `- type: CombineFromComposite
  toFieldPath: spec.forProvider.tags.name
  combine: {strategy: string, string: {fmt: '%s-%s'}, variables: [{fromFieldPath: spec.location}, {fromFieldPath: spec.team}]}`
    expect(why(await networkRun(withVpcPatches(patch)), 'vpc', 'spec.forProvider.tags.name')).toMatchInlineSnapshot(`
      [
        "Applied by Crossplane | "EU-platform" string",
        "CombineFromComposite patch | "EU-platform" string | type: CombineFromComposite",
        "Combine | "EU-platform" string | combine: {strategy: string, string: {fmt: '%s-%s'}, variables: [{fromFieldPath: spec.location}, {fromFieldPath: spec.team}]}",
        "  Written in Network lab | "EU" string | EU",
        "  The XRD’s default | "platform" string | platform",
      ]
    `)
  })

  test('names the entry of a map that was chosen', async () => {
    expect(why(await networkRun(), 'vpc', 'region', 'config')).toContain(
      'Transform: map | "eu-west-1" string | EU: eu-west-1',
    )
  })

  test('goes through the environment to an EnvironmentConfig', async () => {
    const step = `  pipeline:
  - step: environment
    functionRef: {name: function-environment-configs}
    input:
      apiVersion: environmentconfigs.fn.crossplane.io/v1beta1
      kind: Input
      spec: {environmentConfigs: [{type: Reference, ref: {name: shared}}]}`
    const patch = '- {type: FromEnvironmentFieldPath, fromFieldPath: tier, toFieldPath: spec.forProvider.tags.tier}'
    const config =
      'apiVersion: apiextensions.crossplane.io/v1beta1\nkind: EnvironmentConfig\nmetadata: {name: shared}\ndata: {tier: gold}'
    const run = await networkRun((text) => withVpcPatches(patch)(text).replace('  pipeline:', step), config)
    expect(why(run, 'vpc', 'spec.forProvider.tags.tier').slice(2)).toMatchInlineSnapshot(`
      [
        "Loaded from the context | "gold" string",
        "Written in EnvironmentConfig shared | "gold" string | gold",
      ]
    `)
  })

  test('shows a reference with its target and its selector', async () => {
    const rows = why(await networkRun(bySelector), 'subnet', 'spec.forProvider.vpcId')
    expect(rows.map((row) => row.split(' | ')[0])).toMatchInlineSnapshot(`
      [
        "Resolved from a VPC by vpcIdSelector",
        "  Saved as the external name",
        "  Read from the cloud",
        "  Made up by Patchbay in place of the cloud",
        "  Applied by Crossplane",
        "  Written in the base",
      ]
    `)
  })

  test('shows late initialization', async () => {
    expect(why(await networkRun(), 'subnet', 'spec.forProvider.availabilityZone')).toMatchInlineSnapshot(`
      [
        "Late-initialized, as the spec left it unset | "eu-west-1a" string",
        "Read from the cloud | "eu-west-1a" string",
        "Made up by Patchbay in place of the cloud | "eu-west-1a" string",
      ]
    `)
  })

  test('credits a patch that writes the base’s own value, and follows a part of a map to the claim', async () => {
    const run = await simulated(NATIVE)
    expect(why(run, 'out', 'spec.size')).toMatchInlineSnapshot(`
      [
        "Applied by Crossplane | 3 int64",
        "FromCompositeFieldPath patch | 3 int64 | {fromFieldPath: spec.size}",
        "Copied between the claim and its XR | 3 int64",
        "Written in App shop | 3 int64 | 3",
      ]
    `)
    expect(why(run, 'out', 'spec.data.b').at(-1)).toBe('Written in App shop | "z" string | z')
  })

  test('looks past a pasted live resource to the patch that applies the same value', async () => {
    const live = `apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: VPC
metadata:
  name: lab-live
  namespace: demo
  uid: u1
  labels: {crossplane.io/composite: lab}
  annotations: {crossplane.io/composition-resource-name: vpc, crossplane.io/external-name: vpc-0a1b2c3d}
spec: {forProvider: {region: eu-west-1, cidrBlock: 10.40.0.0/16, instanceTenancy: default}}
status: {atProvider: {id: vpc-0a1b2c3d}}`
    const run = await networkRun(undefined, live)
    expect(why(run, 'vpc', 'spec.forProvider.cidrBlock').at(-1)).toBe('Written in Network lab | 40 int64 | 40')
    expect(why(run, 'vpc', 'spec.forProvider.instanceTenancy')).toEqual([
      'Written in VPC lab-live | "default" string | default',
    ])
  })

  test('explains an argument of a resource that is still held', async () => {
    const run = await networkRun()
    const chain = whyArgument(
      run,
      { place: memberOf(run, 'subnet').desired!, path: ['region'] },
      stepsOfKind(run.trace, 'round')[0],
    )
    expect(told(run, chain).at(-1)).toBe('Written in Network lab | "EU" string | EU')
  })

  test('masks a secret in Terraform’s documents', async () => {
    const run = await simulated(`apiVersion: v1
kind: Secret
metadata: {name: db, namespace: default}
stringData: {password: hunter22}
---
apiVersion: rds.aws.upbound.io/v1beta1
kind: Cluster
metadata: {name: orders}
spec:
  forProvider: {region: eu-west-1, engine: aurora-mysql, masterPasswordSecretRef: {name: db, namespace: default, key: password}}`)
    expect(why(run, 'orders', 'master_password', 'config')).toMatchInlineSnapshot(`
      [
        "Read from the Secret that it names | "(sensitive value)" string",
        "  Written in Cluster orders | {name: "db", namespace: "default", key: "password"} map[string]interface {} | {name: db, namespace: default, key: password}",
        "  Written in Secret db | (sensitive value) string | hunter22",
      ]
    `)
  })

  test('tells a template’s text from its actions, variables and conditions', async () => {
    const { run } = await traceFiles(
      withTemplate(`${thing()}  plain: text
  name: {{ $s.region }}-{{ $s.size }}
  version: {{ $s.version }}
  {{- if $s.absent }}
  tier: high
  {{- else }}
  tier: low
  {{- end }}`),
    )
    expect(['plain', 'name', 'version', 'tier'].map((key) => why(run, 'out', `spec.${key}`).slice(1)))
      .toMatchInlineSnapshot(`
      [
        [
          "Written in the template | "text" string | text",
        ],
        [
          "Put together by the template | "eu-3" string | {{ $s.region }}",
          "  Template action | "eu" string | {{ $s.region }}",
          "  Variable | {{- $s := .observed.composite.resource.spec }}",
          "  Written in XApp demo | "eu" string | eu",
          "  Template action | "3" printed from int64 | {{ $s.size }}",
          "  Variable | {{- $s := .observed.composite.resource.spec }}",
          "  Written in XApp demo | 3 int64 | 3",
        ],
        [
          "Read as YAML | 1.1 float64 | {{ $s.version }}",
          "Template action | "1.10" string | {{ $s.version }}",
          "Variable | {{- $s := .observed.composite.resource.spec }}",
          "Written in XApp demo | "1.10" string | '1.10'",
        ],
        [
          "Written in the template | "low" string | low",
          "Chosen by the condition | {{- if $s.absent }}",
          "Variable | {{- $s := .observed.composite.resource.spec }}",
          "Not set",
        ],
      ]
    `)
  })

  test('a variable that is set under a condition leads to what the condition read', async () => {
    const template = `{{- $tier := "low" }}{{ if eq $s.region "eu" }}{{ $tier = "high" }}{{ end }}\n${thing()}  tier: {{ $tier }}`
    const { run } = await traceFiles(withTemplate(template))
    expect(why(run, 'out', 'spec.tier').slice(2)).toEqual([
      'Variable | {{ $tier = "high" }}',
      'Chosen by the condition | {{ if eq $s.region "eu" }}',
      'Variable | {{- $s := .observed.composite.resource.spec }}',
      'Written in XApp demo | "eu" string | eu',
    ])
  })

  test('follows each turn of a loop to its own item, also past the turns that are steps', async () => {
    const files = filesOf(
      inline(`${thing()}  zones:\n  {{- range .observed.composite.resource.spec.zones }}\n  - {{ . }}\n  {{- end }}`),
    )
    const zones = Array.from({ length: 30 }, (_, index) => `z${index}`).join(', ')
    const { run } = await traceFiles(
      files.map((file) => ({ ...file, text: file.text.replace('[a, b]', `[${zones}]`) })),
    )
    for (const index of [1, 25])
      expect(why(run, 'out', `spec.zones[${index}]`)[2]).toBe(`  Written in XApp demo | "z${index}" string | z${index}`)
  })
})

describe('why not', () => {
  test('a held resource leads to the resource that it waits for', async () => {
    const run = await networkRun()
    expect(unready(run, 'subnet', stepsOfKind(run.trace, 'round')[0])).toMatchInlineSnapshot(`
      [
        "subnet is not created",
        "FromCompositeFieldPath patch is Required, and holds the resource back | fromFieldPath: status.vpcId",
        "Not set",
        "ToCompositeFieldPath patch waits | type: ToCompositeFieldPath",
        "vpc is not Ready",
        "Its creation has begun, and the next reconcile will observe it",
      ]
    `)
    expect(unready(run, 'subnet')).toEqual(['subnet is Ready'])
  })

  test('a status field that the XRD lacks is the root cause', async () => {
    const run = await networkRun((text) => text.replace('              vpcId:', '              other:'))
    expect(unready(run, 'subnet').map((row) => row.split(' | ')[0])).toMatchInlineSnapshot(`
      [
        "subnet is not created",
        "FromCompositeFieldPath patch is Required, and holds the resource back",
        "Not set",
        "Patched, but the API server refused it",
        "ToCompositeFieldPath patch",
        "Observed by the provider",
        "Read from the cloud",
        "Made up by Patchbay in place of the cloud",
      ]
    `)
  })

  test('resources that wait for each other are a circle', async () => {
    const patch =
      '- {fromFieldPath: status.vpcId, toFieldPath: spec.forProvider.tags.own, policy: {fromFieldPath: Required}}'
    expect(unready(await networkRun(withVpcPatches(patch)), 'subnet').at(-1)).toMatch(/wait for each other/)
  })

  test('a failed transform shows the value that it was given', async () => {
    const run = await networkRun((text) => text.replace('              EU: eu-west-1\n', ''))
    expect(unready(run, 'lab')).toMatchInlineSnapshot(`
      [
        "lab is not Ready",
        "FromCompositeFieldPath patch of PatchSet common failed | fromFieldPath: spec.location",
        "Written in Network lab | "EU" string | EU",
      ]
    `)
  })

  test('a skipped patch leads to the claim that lacks its source', async () => {
    const run = await simulated(NATIVE)
    expect(told(run, ...whyNotReady(run, memberOf(run, 'out')).missing)).toMatchInlineSnapshot(`
      [
        "FromCompositeFieldPath patch was skipped | {fromFieldPath: spec.colour}",
        "Not set",
        "Not set, and nothing sets it | apiVersion: example.org/v1",
      ]
    `)
    expect(why(run, 'out', 'spec.colour')[1]).toMatch(/patch was skipped/)
  })

  test('a field in a block that did not run leads to the condition', async () => {
    const { run } = await traceFiles(
      withTemplate(`${thing()}  a: b\n  {{- if $s.backup }}\n  days: 7\n  {{- end }}\n---\n${thing('other')}  c: d`),
    )
    expect(why(run, 'out', 'spec.days')).toMatchInlineSnapshot(`
      [
        "Not set",
        "The template passed over a block | {{- if $s.backup }}",
        "Variable | {{- $s := .observed.composite.resource.spec }}",
        "Not set, and nothing sets it | apiVersion: example.org/v1",
      ]
    `)
    expect(why(run, 'other', 'spec.days')).toHaveLength(1)
  })
})

test('a line affects the fields whose chains pass through it', async () => {
  const run = await networkRun()
  function affected(file: string, text: string) {
    const start = run.workspace.files.find(({ name }) => name === file)!.text.indexOf(text)
    const passes = passesThrough({ file, start, end: start + text.length })
    return ['vpc', 'subnet'].flatMap((name) =>
      leafChains(run, placeOf(run, name))
        .filter(passes)
        .map(({ field }) => `${name} ${spellPath(field!.path)}`),
    )
  }
  expect(affected('xr.yaml', 'octet: 40')).toMatchInlineSnapshot(`
    [
      "vpc spec.forProvider.cidrBlock",
      "vpc status.atProvider.cidrBlock",
      "subnet spec.forProvider.cidrBlock",
      "subnet status.atProvider.cidrBlock",
    ]
  `)
  expect(affected('composition.yaml', 'toFieldPath: status.vpcId')).toEqual([
    'subnet spec.forProvider.vpcId',
    'subnet status.atProvider.vpcId',
  ])
})

test('the graph has ownership, status flow and references', async () => {
  const edges = (run: Run) => {
    const names = new Map(rosterOf(run).members.map(({ id, name }) => [id, name]))
    return edgesOf(run).map(({ kind, from, to, fields }) => [names.get(from), kind, names.get(to), ...fields].join(' '))
  }
  expect(edges(await networkRun())).toEqual([
    'lab owns vpc',
    'lab owns subnet',
    'vpc status lab status.vpcId',
    'vpc status subnet status.vpcId',
  ])
  expect(edges(await networkRun(bySelector))).toContain('vpc reference subnet vpcId')
  const template = `${thing('a')}  id: x\n---\n${thing('b')}  peer: {{ dig "resources" "a" "resource" "spec" "id" "" .observed | quote }}`
  expect(edges((await runSimulation(withTemplate(template), BUNDLED_SETTINGS)).run)).toContain('a status b spec.id')
})
