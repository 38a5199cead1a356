import { expect, test } from 'vitest'
import { networkRun } from '../explain/testing/network.ts'
import { enclosing, stepsOfKind } from '../trace/step.ts'
import { stepOfLine } from './step-of-line.ts'
import { indent, NETWORK, step } from './testing/editor.ts'

const run = await networkRun()

function stepOn(words: string, selected = run.trace.steps[0]!, within = run) {
  const { name, text } = within.workspace.files.find((file) => file.text.includes(words))!
  const start = text.indexOf(words)
  return stepOfLine(within, { file: name, start, end: text.indexOf('\n', start) }, selected)
}

test.each([
  ['toFieldPath: status.vpcId', 'patch'],
  ['EU: eu-west-1', 'transform'],
  ['enableDnsHostnames', 'base'],
  ['- name: subnet', 'resource'],
  ['patchSetName: common', 'patch'],
  ['functionRef:', 'function'],
  ['octet: 40', 'event'],
  ['# A network whose', undefined],
])('%s leads to a step of kind %s', (words, kind) => {
  expect(stepOn(words)?.kind).toBe(kind)
})

test('a line leads to its run in the selected round, and for the selected resource', () => {
  const subnet = stepsOfKind(run.trace, 'resource').filter(({ detail }) => detail.name === 'subnet')[1]!
  const found = stepOn('fromFieldPath: spec.team', subnet)
  expect(enclosing(found, 'resource')).toBe(subnet)
})

test('in a template, a line leads to its action or else to the resource that it is part of', async () => {
  const document = (kind: string) =>
    `apiVersion: v1\nkind: ${kind}\nmetadata:\n  annotations:\n    {{ setResourceNameAnnotation "${kind}" }}\n  name: my-${kind.toLowerCase()}`
  const template = `${document('ConfigMap')}\n---\n${document('Secret')}`
  const text = step('go-templating', `source: Inline\ninline:\n  template: |\n${indent(template, 4)}`)
  const templated = await networkRun((file) => (file === NETWORK ? text : file))
  const on = (words: string) => stepOn(words, templated.trace.steps[0], templated)
  expect(on('{{ set')?.kind).toBe('action')
  expect(on('name: my-configmap')).toMatchObject({ kind: 'resource', detail: { name: 'ConfigMap' } })
  expect(on('kind: Secret')).toMatchObject({ kind: 'resource', detail: { name: 'Secret' } })
})
