import { describe, expect, it } from 'vitest'
import { enclosing, stepsOfKind } from '../trace/step.ts'
import { anchorOf, stepAt } from './anchor.ts'
import { effectsOf } from './effects.ts'
import { gridOf } from './grid.ts'
import { rosterOf } from './roster.ts'
import { endingOrder, stopsOf, STRIDES } from './stops.ts'
import { networkRun } from './testing/network.ts'

const DELETE =
  'apiVersion: patchbay/v1\nkind: Scenario\nevents:\n- delete: {kind: Network, name: lab, namespace: demo}\n'
const run = await networkRun(undefined, DELETE)

describe('the roster', () => {
  it('puts an XR above what it composes, under their names in the Composition', () => {
    expect(rosterOf(run).members.map(({ name, role, depth }) => [name, role, depth])).toEqual([
      ['lab', 'xr', 0],
      ['vpc', 'composed', 1],
      ['subnet', 'composed', 1],
    ])
  })

  it('takes a resource’s desired, stored, Terraform and cloud documents for one', () => {
    const stores = run.trace.writes
      .filter(({ place }) => rosterOf(run).at(place)?.name === 'vpc')
      .map(({ place }) => place.store)
    expect(new Set(stores)).toEqual(new Set(['desired', 'cluster', 'config', 'state', 'cloud']))
  })
})

describe('the stops', () => {
  it.each(STRIDES)('by %s only go forward in time, and end with the run', (stride) => {
    const order = endingOrder(run)
    const stops = stopsOf(run, stride, false)
    for (const rank of [(step) => order[step.id], (step) => run.timeline.after(step)]) {
      expect(stops.map(rank)).toEqual(stops.map(rank).toSorted((a, b) => a - b))
    }
    expect(stops.at(-1).kind).toBe('run')
  })

  it('reach every patch and transform at the finest stride, and no transform at the next', () => {
    const wanted = [...stepsOfKind(run.trace, 'patch'), ...stepsOfKind(run.trace, 'transform')]
    const finest = new Set(stopsOf(run, 'transform', false))
    expect(wanted.filter((step) => !finest.has(step))).toEqual([])
    expect(stopsOf(run, 'patch', false).map(({ kind }) => kind)).not.toContain('transform')
  })

  it('can pass over all that changed nothing', () => {
    const stops = stopsOf(run, 'patch', true).slice(0, -1)
    expect(stops.length).toBeGreaterThan(10)
    expect(stops.filter((step) => effectsOf(run, step).length === 0).map(({ title }) => title)).toEqual([])
  })
})

describe('an anchor', () => {
  it('finds each step of the same run again', () => {
    const steps = run.trace.steps.slice(1)
    expect(steps.map((step) => stepAt(run.trace, anchorOf(run.trace, step)).id)).toEqual(steps.map(({ id }) => id))
  })

  it('finds its patch after lines were added above it', async () => {
    const patch = stepsOfKind(run.trace, 'patch').filter(({ title }) => title.startsWith('status.vpcId'))[2]
    const edited = await networkRun((text) => `# a comment\n${text.replace('10.%v.1.0', '10.%v.2.0')}`)
    const found = stepAt(edited.trace, anchorOf(run.trace, patch))
    expect([found.title, enclosing(found, 'round').detail.number]).toEqual([patch.title, 3])
  })

  it('falls back to the last round when its own is gone', async () => {
    const anchor = { ...anchorOf(run.trace, stepsOfKind(run.trace, 'round')[0]), round: 99 }
    expect(stepAt(run.trace, anchor)).toBe(stepsOfKind(run.trace, 'round').at(-1))
  })
})

it('the grid shows the subnet held until the VPC has an ID, then created, and at last deleted', () => {
  const { id } = rosterOf(run).members[2]
  const [applied, deleted] = gridOf(run).map(({ columns }) =>
    columns.flatMap(({ cells }) => cells.get(id)?.happening ?? []),
  )
  expect([...new Set(applied)]).toEqual(['held', 'created', 'late-initialized', 'observed', 'quiet'])
  expect(deleted).toContain('deleted')
  expect(gridOf(run)[0].columns.at(-1).quiet).toBe(true)
})
