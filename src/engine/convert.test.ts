import { expect, test } from 'vitest'
import { template, workspace } from '../compose/patches/testing/workspaces.ts'
import { applyEdits } from '../kube/yaml/apply-edits.ts'
import { readYaml } from '../kube/yaml/read.ts'
import { BUNDLED_SETTINGS } from './bundled-packs.ts'
import { convert } from './convert.ts'

const XR = {
  name: 'xr.yaml',
  text: 'apiVersion: ex.org/v1\nkind: XApp\nmetadata: {name: app}\nspec: {port: 80, tags: {a: b}, zones: [a, b]}\n',
}
const HEAD = 'apiVersion: apiextensions.crossplane.io/v1\nkind: Composition\nmetadata: {name: c}\n'
const SAME = { composition: 'c', nativeError: undefined, pipelineError: undefined, differences: [] }

const NATIVE = `${HEAD}spec:
  mode: Resources
  patchSets:
  - name: common # for all
    patches:
    - fromFieldPath: spec.tags
      policy:
        mergeOptions:
          keepMapValues: true
  compositeTypeRef: {apiVersion: ex.org/v1, kind: XApp}
  # The one resource.
  resources:
  - base:
      apiVersion: ex.org/v1
      kind: Thing
      spec:
        script: |
          echo

          done
    patches:
    - {type: PatchSet, patchSetName: common}
    - fromFieldPath: spec.port
      typo: 1
      transforms:
      - type: string
        string:
          fmt: ':%d'
    connectionDetails:
    - fromConnectionSecretKey: password
`

const PIPELINE = `${HEAD}spec:
  compositeTypeRef: {apiVersion: ex.org/v1, kind: XApp}
  mode: Pipeline
  pipeline:
  - step: patch-and-transform
    functionRef:
      name: function-patch-and-transform
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      patchSets:
      - name: common # for all
        patches:
        - fromFieldPath: spec.tags
          policy:
            toFieldPath: MergeObjects
      # The one resource.
      resources:
      - name: resource-0
        base:
          apiVersion: ex.org/v1
          kind: Thing
          spec:
            script: |
              echo

              done
        patches:
        - {type: PatchSet, patchSetName: common}
        - fromFieldPath: spec.port
          transforms:
          - type: convert
            convert:
              toType: int64
          - type: string
            string:
              type: Format
              fmt: ':%d'
        connectionDetails:
        - type: FromConnectionSecretKey
          name: password
          fromConnectionSecretKey: password
`

test.each(['\n', '\r\n'])('keeps comments and layout, and writes out what was implied: %j', async (lineBreak) => {
  const files = [XR, { name: 'c.yaml', text: NATIVE.replaceAll('\n', lineBreak) }]
  const { edits, comparison, caveats } = await convert(files, BUNDLED_SETTINGS)
  expect(applyEdits(files, edits)[1].text).toBe(PIPELINE.replaceAll('\n', lineBreak))
  expect(comparison).toEqual(SAME)
  expect(caveats).toEqual([expect.stringContaining('had no names')])
})

test('JSON stays JSON', async () => {
  const { value } = readYaml('c', NATIVE).documents[0]
  const files = [
    XR,
    { name: 'c.json', text: JSON.stringify(value, (_, item) => (typeof item === 'bigint' ? 1 : item), 2) },
  ]
  const { edits, comparison } = await convert(files, BUNDLED_SETTINGS)
  expect(JSON.parse(applyEdits(files, edits)[1].text).spec.mode).toBe('Pipeline')
  expect(comparison).toEqual(SAME)
})

test('formats, joins and the names in bases come out the same', async () => {
  const patches = [
    '{type: CombineFromComposite, toFieldPath: spec.a, combine: {strategy: string, string: {fmt: "%03d%%d %[1]d"}, variables: [{fromFieldPath: spec.port}]}}',
    '{fromFieldPath: spec.zones, transforms: [{type: string, string: {type: Join, join: {separator: ", "}}}]}',
    '{type: ToCompositeFieldPath, fromFieldPath: spec.a, toFieldPath: status.a}',
  ]
  const resources = template(patches, { base: 'metadata: {name: ignored, labels: null}' })
  const { comparison } = await convert(
    workspace('native', { spec: '{port: 80, zones: [a, b]}', resources }),
    BUNDLED_SETTINGS,
  )
  expect(comparison).toEqual(SAME)
})

test('reports what the function does differently', async () => {
  const patches = [
    '{fromFieldPath: spec.a, transforms: [{type: string, string: {fmt: "%v"}}]}',
    '{type: ToCompositeFieldPath, fromFieldPath: kind, toFieldPath: spec.b}',
  ]
  const { comparison, caveats } = await convert(
    workspace('native', { spec: '{a: 1000000}', resources: template(patches) }),
    BUNDLED_SETTINGS,
  )
  expect(comparison.differences).toEqual([
    { resource: 'r', path: 'spec.a', native: '1000000', pipeline: '1e+06' },
    { resource: undefined, path: 'spec.b', native: 'Thing', pipeline: undefined },
  ])
  expect(caveats).toEqual([expect.stringContaining("only the XR's status")])
})

test("Crossplane 1.17's environment becomes a step", async () => {
  const files = workspace('native', {
    input: 'environment: {defaultData: {a: x}, patches: [{fromFieldPath: kind, toFieldPath: b}]}',
    resources: template('{type: FromEnvironmentFieldPath, fromFieldPath: a, toFieldPath: spec.a}'),
  })
  const { edits, comparison } = await convert(files, BUNDLED_SETTINGS)
  const { spec } = readYaml('c', applyEdits(files, edits)[1].text).documents[0].value
  expect(spec.pipeline.map(({ step }) => step)).toEqual(['environment-configs', 'patch-and-transform'])
  expect([spec.environment, spec.pipeline[1].input.environment.patches.length]).toEqual([undefined, 1])
  expect(comparison).toMatchObject({
    nativeError: expect.stringContaining('Unsupported value'),
    pipelineError: undefined,
  })
})

test('says when there is nothing to convert', async () => {
  const { edits, error } = await convert(workspace('function', { resources: template('') }), BUNDLED_SETTINGS)
  expect([edits, error]).toEqual([[], 'No Composition here has spec.resources.'])
})
