import { describe, expect, it } from 'vitest'
import { AUTO_READY, observed, rendered, templateStep, thingText } from '../../testing/pipelines.ts'
import { conditions, pipeline, stepOf } from '../rules/testing/steps.ts'

const compose = templateStep(['network', 'subnet-a', 'app'].map((name) => thingText(name)).join(''))
const ready = (name) => observed(name, conditions(['Ready', 'True']))
const sequencer = (sequence, more = {}, rule = {}) => stepOf('sequencer', { rules: [{ sequence, ...rule }], ...more })
const ORDER = ['network', 'subnet-.*', 'app']

describe('sequencer', () => {
  it('releases one entry at a time', async () => {
    const { composed, results, alarms } = await pipeline([compose, AUTO_READY, sequencer(ORDER)], ready('network'))
    expect([Object.keys(composed).toSorted(), alarms]).toEqual([['network', 'subnet-a'], []])
    expect(results.map(({ message }) => message).join()).toContain(
      '"app" because "subnet-.*" is not fully ready (0 of 1)',
    )
  })

  it.each([
    ['observed.composite.resource.spec.public', 3],
    ['observed.composite.resource.spec.size > 2 && !has(observed.resources)', 1],
  ])('obeys the condition %s', async (condition, count) => {
    const { composed } = await pipeline([compose, AUTO_READY, sequencer(ORDER, {}, { condition })])
    expect(Object.keys(composed)).toHaveLength(count)
  })

  it('protects what exists with Usages', async () => {
    const step = sequencer(ORDER, { enableDeletionSequencing: true }, { deleteOnly: true })
    const { composed } = await pipeline([compose, AUTO_READY, step], ready('network'), ready('subnet-a'))
    expect(composed['subnet-a-network-usage']).toMatchObject({
      kind: 'ClusterUsage',
      metadata: { name: expect.stringMatching(/^thing-live-subnet-a-thing-live-network-[\da-f]{6}-dependency$/) },
      spec: { of: { resourceRef: { name: 'live-network' } }, by: { resourceRef: { name: 'live-subnet-a' } } },
    })
  })

  it.each([
    [sequencer(['a', '(']), 'fatal result: cannot compile regex (: error parsing regexp'],
    [
      sequencer(['a', '('], { enableDeletionSequencing: true }),
      'rpc error: code = Unknown desc = cannot compile regex (',
    ],
    [sequencer(ORDER, {}, { condition: '1' }), 'CEL condition must return bool, got int'],
  ])('%# fails in the words of the function', async (step, message) => {
    expect((await pipeline([compose, step])).error).toContain(message)
  })

  it('warns when it comes before auto-ready', async () => {
    const { finding } = await pipeline([compose, sequencer(ORDER), AUTO_READY], ready('network'))
    expect(finding('sequencer-before-readiness').marked).toBe('sequencer')
    const { fixed } = finding('sequencer-ready-too-soon')
    expect((await rendered(fixed)).alarms).not.toContain('sequencer-ready-too-soon')
  })

  it.each([
    ['subnet*', 'subnet.*'],
    ['netwrok', 'network'],
  ])('takes %s for %s', async (written, meant) => {
    const { finding } = await pipeline([compose, AUTO_READY, sequencer([written, 'app'])])
    expect(finding('sequencer-unknown-resource').fix.title).toBe(`Change it to ${meant}`)
  })
})
