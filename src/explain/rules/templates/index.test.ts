import { expect, it } from 'vitest'
import {
  filesOf,
  special,
  textAt,
  thing,
  traceFiles,
  withTemplate,
} from '../../../compose/functions/go-templating/testing/workspace.ts'
import { BUNDLED_SETTINGS } from '../../../engine/bundled-packs.ts'
import { simulate } from '../../../engine/simulate.ts'
import { applyEdits } from '../../../kube/yaml/apply-edits.ts'
import { actionValuesAt } from '../../verdicts/action-values.ts'

async function findings(files) {
  return (await traceFiles(files)).diagnostics.filter(({ code }) => code.startsWith('template-'))
}

const field = (text: string) => `${thing()}  a: ${text}`

it.each([
  ['template-syntax', field('{{ toYAML 1 }}'), 'toYAML', 'The nearest is toYaml'],
  [
    'template-failed',
    field('{{ upper $s.regoin }}'),
    '{{ upper $s.regoin }}',
    'nearest field is .observed.composite.resource.spec.region',
  ],
  [
    'template-no-value',
    field('{{ .desired.composite.resource.spec.region }}'),
    '{{ .desired',
    'only what earlier steps wrote',
  ],
  ['template-no-value', field('{{ .spec.region }}'), '{{ .spec.region }}', "The XR's field is at .observed"],
  ['template-retyped', field('{{ $s.answer }}'), '{{ $s.answer }}', 'the boolean false'],
  ['template-retyped', `${thing()}  version: {{ $s.version -}}`, '{{ $s.version', 'the number 1.1'],
  ['template-retyped', field('0123'), '0123', 'the number 83'],
  ['template-unquoted', thing().replace('spec:', '    size: {{ $s.size }}'), '{{ $s.size }}', 'add | quote'],
  ['template-bare-collection', field('{{ $s.zones }}'), '{{ $s.zones }}', '"a b"'],
  [
    'template-not-base64',
    `${special('CompositeConnectionDetails')}data:\n  a: {{ $s.region }}`,
    '{{ $s.region }}',
    'b64enc',
  ],
])('%s is found, and its fix cures it: %#', async (code, template, at, words) => {
  const files = withTemplate(template)
  const [found, ...others] = await findings(files)
  expect([found.code, others]).toEqual([code, []])
  expect(textAt(files, found.source)).toContain(at)
  expect(found.message).toContain(words)
  expect(await findings(applyEdits(files, found.fix.edits))).toEqual([])
})

it.each([
  ['template-syntax', field('{{ if 1 }}\n  b: 1'), '{{ if 1 }}', 'has no {{ end }}'],
  ['template-limit', field('{{ until 99999999 }}'), '{{ until', '1000000 operations'],
  [
    'template-observed-too-early',
    field('{{ index .observed.resources "vpc" }}'),
    '{{ index',
    'getComposedResource $ "vpc"',
  ],
  [
    'template-failed',
    `{{ define "a" }}{{ until $.size }}{{ end }}{{ include "a" $s }}`,
    '{{ until',
    'Pass it through int',
  ],
  ['template-output-yaml', field('{{ $s.note }}'), '{{ $s.note }}', 'at its line 8'],
  ['template-document', 'apiVersion: v1\nkind: Secret', 'Secret', 'setResourceNameAnnotation'],
  [
    'template-no-value',
    `{{ define "a" }}{{ .no }}{{ end }}${field('{{ include "a" $s | b64enc }}')}`,
    '{{ .no }}',
    'spec.no is not set',
  ],
  ['template-no-value', field('{{ printf "x-%s" $s.no }}'), '{{ printf', '%!s(<nil>)'],
  ['template-bad-format', field('{{ printf "x-%s" $s.size }}'), '{{ printf', '%!s(int64=3)'],
  ['template-exponent', field('{{ mulf $s.size 1000000 }}Mi'), '{{ mulf', '3e+06'],
  [
    'template-unstable-value',
    `{{ $p := randAlpha 5 }}${field('{{ $p | b64enc }}')}`,
    '{{ $p := randAlpha 5 }}',
    'rewrite spec.a of out',
  ],
  ['template-unstable-value', field('{{ keys $s.tags | join "," }}'), '{{ keys', 'sortAlpha'],
  [
    'template-duplicate-name',
    `{{ range 3 }}\n---\n${thing()}{{ end }}`,
    '{{ setResourceName',
    '3 documents have the resource name out',
  ],
  ['template-missing-separator', thing('a') + thing('b'), 'apiVersion', 'no --- line'],
  ['template-ignored-text', `${thing().replace(/^(?=.)/gm, '  ')}a: 1`, 'a: 1', 'silently dropped'],
  ['template-output-yaml', field('{{ b64dec "/w==" }}'), '{{ b64dec', 'binary data'],
  ['template-repeated-key', field('1\n  a: 2'), 'a', 'printed twice'],
])('%s is found at its cause: %#', async (code, template, at, words) => {
  const files = withTemplate(template)
  const [found, ...others] = await findings(files)
  expect([found.code, others]).toEqual([code, []])
  expect(found.severity).not.toBe('info')
  expect(textAt(files, found.source)).toContain(at)
  expect(found.message).toContain(words)
})

const XRD = `apiVersion: apiextensions.crossplane.io/v1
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
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: object, properties: {disk: {type: object, properties: {size: {type: string, default: small}}}}}
`

it.each([
  ['{{ .observed.composite.resource.metadata.namespace }}', 'spec.claimRef.namespace'],
  ['{{ $s.disk.size }}', 'applies only when spec.disk is there'],
  ['{{ upper $s.disk.size }}', 'applies only when spec.disk is there'],
])("explains %s for a claim's XR, with a fix", async (action, words) => {
  const claim = 'apiVersion: example.org/v1\nkind: App\nmetadata: {name: demo, namespace: team}\nspec: {}\n'
  const files = withTemplate(field(action)).with(0, { name: 'claim.yaml', text: `${claim}---\n${XRD}` })
  const [found] = await findings(files)
  expect(found.message).toContain(words)
  expect(await findings(applyEdits(files, found.fix.edits))).toEqual([])
})

it.each([
  ['spec: {region: us}', true],
  ['metadata: {labels: {a: b}}', true],
  ['spec: {region: eu}\nstatus: {a: b}', false],
  ['metadata: {annotations: {gotemplating.fn.crossplane.io/ready: "True"}}\nstatus: {a: b}', false],
])("says whether the XR's %j is discarded", async (body, isLost) => {
  const { diagnostics } = await traceFiles(withTemplate(`apiVersion: example.org/v1\nkind: XApp\n${body}`))
  expect(diagnostics.some(({ code }) => code === 'write-outside-status')).toBe(isLost)
})

it('asks for the files of a FileSystem source', async () => {
  const [found] = await findings(filesOf('source: FileSystem\nfileSystem: {dirPath: /templates}'))
  expect(found).toMatchObject({ code: 'template-source', message: expect.stringContaining('Add the template files') })
})

it('marks a placeholder', async () => {
  const found = await findings(withTemplate(field('{{ genPrivateKey "rsa" | quote }}')))
  expect(found.map(({ code }) => code)).toEqual(['template-unstable-value', 'template-placeholder'])
})

it.each([
  '{{ $s.no | default "3" }}',
  '1 # {{ $s.no }}',
  '{{ mulf $s.size 1000000 }}',
  '{{ $s.region | default (randAlpha 5) }}',
  '{{ keys $s.tags | sortAlpha | join "," }}',
  '{{ range keys $s.tags }}\n    {{ . }}: 1{{ end }}',
  '{{ .observed.resources.vpc.resource.status.id }}',
  '{{ dig "resources" "out" "resource" "spec" "a" (randAlpha 5) .observed }}',
])('raises no alarm for %j', async (text) => {
  expect((await findings(withTemplate(field(text)))).filter(({ severity }) => severity !== 'info')).toEqual([])
})

it('says nothing of a random value that later rounds read back', async () => {
  const files = withTemplate(field('{{ dig "resources" "out" "resource" "spec" "a" (randAlpha 5) .observed | quote }}'))
  const result = await simulate(files, BUNDLED_SETTINGS)
  expect(result.phases[0].verdict).toBe('settled')
  expect(result.findings.filter(({ code }) => code.startsWith('template-'))).toEqual([])
})

it('shows a value beside each action', async () => {
  const files = withTemplate(field('{{ range $s.zones }}{{ . }}{{ end }}-{{ $s.size }}'))
  const { run } = await traceFiles(files)
  const shown = actionValuesAt(run, run.trace.steps[0]).map(({ source, text }) => `${textAt(files, source)} ${text}`)
  expect(shown.slice(2)).toEqual(['{{ range $s.zones }} ["a", "b"]', '{{ . }} "a", "b" (2 times)', '{{ $s.size }} 3'])
})
