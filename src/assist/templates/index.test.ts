import { expect, test } from 'vitest'
import { FUNCTIONS } from '../../compose/functions/go-templating/helpers/index.ts'
import { editorAt, indent, paste, samplesOf, step, XR, XRD } from '../testing/editor.ts'
import { aboutFunction } from './about.ts'

const VPC = `apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: VPC
metadata:
  annotations:
    {{ setResourceNameAnnotation "main-vpc" }}
spec:
  forProvider:
    region: eu-west-1
`
const inline = (template: string, more = '') =>
  step('go-templating', `${more}source: Inline\ninline:\n  template: |\n${indent(template, 4)}`)
const samples = await samplesOf(paste(XRD, inline(VPC), XR))
const at = (template: string, more?: string) => editorAt(paste(XRD, inline(template, more), XR), samples)

test.each([
  ['{{ .‸', 'observed'],
  ['{{ .observed.composite.resource.spec.‸ }}', 'octet'],
  ['{{ .desired.composite.resource.status.‸ }}', 'vpcId'],
  ['{{- $xr := .observed.composite.resource -}}\n{{ $spec := $xr.spec }}\na: {{ $spec.o‸ }}', 'octet'],
  ['{{ $xr := getCompositeResource . }}{{ $xr.spec.‸', 'octet'],
  ['{{ $xr := . | getCompositeResource }}{{ $xr.spec.‸', 'octet'],
  ['{{ $s := .observed.composite.resource.spec | default dict }}{{ $s.‸', 'octet'],
  ['{{ $s := dig "resource" "spec" "" .observed.composite }}{{ $s.‸', 'octet'],
  ['{{ with .observed.composite.resource }}{{ if .spec }}{{ .spec.‸', 'octet'],
  ['{{ with .observed }}{{ else }}{{ .‸', 'desired'],
  ['{{ with .observed }}{{ end }}{{ .‸', 'desired'],
  ['{{ with .observed }}{{ $.‸', 'desired'],
  ['{{ range $name, $r := .observed.resources }}{{ $r.resource.status.atProvider.‸', 'arn'],
  ['{{ (index .observed.resources "main-vpc").resource.spec.forProvider.‸ }}', 'cidrBlock'],
  ['{{ (getComposedResource . "main-vpc").status.‸ }}', 'atProvider'],
  ['{{ getComposedResource . "‸" }}', 'main-vpc'],
  ['{{ index .observed.resources "ma‸', 'main-vpc'],
  ['{{ define "tags" }}{{ end }}{{ include "‸', 'tags'],
  ['{{ $a := 1 }}{{ $‸ }}', '$a'],
  ['{{ .x | toY‸ }}', 'toYaml'],
  ['{{ ra‸', 'range'],
  ['{{ .unclosed\n{{/* }} */}}\n{{ "}}" | b64‸', 'b64enc'],
  [`${VPC}    {{- if .x }}\n    cidr‸\n    {{- end }}`, 'cidrBlock'],
  ['apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1\nkind: ‸', 'ExtraResources'],
])('%s offers %s', async (template, label) => {
  expect(await at(template).labels()).toContain(label)
})

test('a variable ends with its block', async () => {
  expect(await at('{{ $a := 1 }}{{ if 1 }}{{ $b := 2 }}{{ end }}{{ $‸').labels()).toEqual(['$a', '$'])
})

test.each(['{{/* .‸ */}}', '{{ printf "%s.‸" }}', 'kind: {{ .kind }}‸'])('%s offers nothing', async (template) => {
  expect(await at(template).labels()).toEqual([])
})

test('a key that cannot follow a dot is read with index', async () => {
  expect(await at('{{ .observed.resources.ma‸ }}').accept('main-vpc')).toContain(
    '{{ (index .observed.resources "main-vpc") }}',
  )
  expect(await at('{{ (index . "observed").resources.‸ }}').accept('main-vpc')).toContain(
    '{{ (index (index . "observed").resources "main-vpc") }}',
  )
})

test('the context has the environment before any run', async () => {
  const config =
    'apiVersion: apiextensions.crossplane.io/v1beta1\nkind: EnvironmentConfig\nmetadata: {name: a}\ndata: {zone: b}'
  const template = '{{ $env := index .context "apiextensions.crossplane.io/environment" }}{{ $env.‸'
  expect(await editorAt(paste(config, inline(template))).details()).toEqual({ zone: '"b"' })
})

test('other delimiters are honoured', async () => {
  expect(await at('[[ .‸', 'delims: {left: "[[", right: "]]"}\n').labels()).toContain('observed')
})

test.each(['templates/vpc.yaml', 'vpc.tmpl', 'parts/vpc.yaml'])('%s is a template', async (name) => {
  const files = [...paste(step('go-templating', 'source: FileSystem\nfileSystem: {dirPath: /parts}'), XR)]
  const editor = editorAt([...files, { name, text: 'a: {{ .observed.composite.resource.spec.‸' }])
  expect(await editor.details()).toEqual({ location: '"EU"', octet: '40' })
})

test('hover explains functions and shows values', async () => {
  expect(await at('{{ .a | nin‸dent 2 }}').hover()).toMatchObject({
    title: 'nindent(spaces int, text string)',
    back: 3,
    ahead: 4,
  })
  const field = await at('{{ $s := .observed.composite.resource.spec }}{{ $s.oc‸tet }}').hover()
  expect(field).toMatchObject({ title: '$s.octet: integer', paragraphs: ['Now 40'] })
})

test.each([
  ['{{ replace ‸', 'replace', 0],
  ['{{ replace "a" (lower "B") ‸', 'replace', 2],
  ['{{ if eq (trunc 3 .a‸', 'trunc', 1],
  ['{{ .a | printf "%s" 1 2 ‸', 'printf', 1],
])('%s is in a call of %s, at parameter %i', async (template, name, active) => {
  expect(await at(template).signature()).toMatchObject({ name, active })
})

test('every function has a description', () => {
  expect([...FUNCTIONS.keys()].filter((name) => !aboutFunction(name))).toEqual([])
})
