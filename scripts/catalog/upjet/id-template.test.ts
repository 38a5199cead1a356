import { expect, test } from 'vitest'
import { externalNameFrom, terraformId } from '../../../src/catalog/external-name.ts'
import { templated } from './id-template.ts'

const SETUP = { configuration: { project: 'home' }, client_metadata: {} }
const PROJECT =
  '{{ if .parameters.project }}{{ .parameters.project }}{{ else }}{{ .setup.configuration.project }}{{ end }}'

test.each([
  [`${PROJECT}/{{ .external_name }}`, {}, 'home/n'],
  [`${PROJECT}/{{ .external_name }}`, { project: 'away' }, 'away/n'],
  ['{{ (index .parameters.rule 0).name }}:{{.parameters.port}}', { rule: [{ name: 'r' }], port: 80 }, 'r:80'],
  ['{{ .parameters.type | ToLower }}', { type: 'AAAA' }, 'aaaa'],
  ['{{ .parameters.absent }}', {}, '<no value>'],
])('%s builds an ID', (template, parameters, id) => {
  expect(terraformId(templated('', template), 'n', parameters, SETUP)).toBe(id)
})

test.each([
  ['{{ .parameters.a }}', 'x/y', 'x/y'],
  ['{{ .external_name }}', 'x/y', 'x/y'],
  ['{{ .external_name }}:tail', 'x:y:z', 'x'],
  ['head/{{ .external_name }}', 'head/x/y', 'y'],
  ['a/{{ .parameters.b }}/{{ .external_name }}|c', 'a/b/x/y|c', 'x/y'],
  ['a/b/c/{{ .external_name }}|d', 'a/x|d', 'x'],
])('%s finds the name in %s', (template, id, name) => {
  expect(externalNameFrom(templated('', template), { id })).toBe(name)
})

test.each(['{{ range .parameters.a }}x{{ end }}', '{{ if .a }}x', 'x{{ end }}'])('%s is unknown', (template) => {
  expect(templated('name', template)).toEqual({ strategy: 'unknown', argument: 'name' })
})
