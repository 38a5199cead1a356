import { expect, test } from 'vitest'
import { networkRun } from '../explain/testing/network.ts'
import { enclosing, stepsOfKind } from '../trace/step.ts'
import { stepOfLine } from './step-of-line.ts'

const run = await networkRun()

function stepOn(words: string, selected = run.trace.steps[0]!) {
  const { name, text } = run.workspace.files.find((file) => file.text.includes(words))!
  const start = text.indexOf(words)
  return stepOfLine(run, { file: name, start, end: text.indexOf('\n', start) }, selected)
}

test.each([
  ['toFieldPath: status.vpcId', 'patch'],
  ['EU: eu-west-1', 'transform'],
  ['enableDnsHostnames', 'base'],
  ['- name: subnet', 'resource'],
  ['patchSetName: common', 'patch'],
  ['functionRef:', 'function'],
  ['# A network whose', undefined],
])('%s leads to a step of kind %s', (words, kind) => {
  expect(stepOn(words)?.kind).toBe(kind)
})

test('a line leads to its run in the selected round, and for the selected resource', () => {
  const subnet = stepsOfKind(run.trace, 'resource').filter(({ detail }) => detail.name === 'subnet')[1]!
  const found = stepOn('fromFieldPath: spec.team', subnet)
  expect(enclosing(found, 'resource')).toBe(subnet)
})
