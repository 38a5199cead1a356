import { expect, it } from 'vitest'
import { caveatsOf } from './caveats.ts'
import { networkRun } from './testing/network.ts'

async function caveats(edit?: (text: string) => string, more?: string) {
  const { trace } = await networkRun(edit, more)
  return caveatsOf(trace).map(({ kind, count, step }) => [kind, count, trace.steps[step]!.title])
}

const unknownSteps = (text: string) =>
  text.replace(
    '  pipeline:\n',
    `$&${['a', 'b'].map((name) => `  - {step: ${name}, functionRef: {name: mine}}\n`).join('')}`,
  )

it('has none for a run in which everything was run and accepted', async () => {
  expect(await caveats()).toEqual([])
})

it('counts a write that the API server refused', async () => {
  const fraction = (text: string) => text.replace('octet: 40', 'octet: 0.5')
  expect(await caveats(fraction)).toEqual([['refused', 1, 'Apply Network lab']])
})

it('counts each pipeline step that was not run once, however many rounds there are', async () => {
  expect(await caveats(unknownSteps)).toEqual([['not-run', 2, 'a']])
})

it('tells supplied steps from those not run', async () => {
  const output = 'apiVersion: example.org/v1\nkind: Network\nmetadata: {name: lab}'
  const supplied = JSON.stringify({ apiVersion: 'patchbay/v1', kind: 'FunctionOutput', step: 'a', output })
  expect(await caveats(unknownSteps, supplied)).toEqual([
    ['supplied', 1, 'a'],
    ['not-run', 1, 'b'],
  ])
})
