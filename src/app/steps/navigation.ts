import { create } from 'zustand'
import type { Stride } from '../../explain/stops.ts'
import type { SourceRange } from '../../trace/source.ts'
import { reportFault, useRun } from '../state/run.ts'
import { END, showSource, useSelection } from '../state/selection.ts'
import { remote } from '../worker/remote.ts'
import type * as queries from './queries.ts'

export const stepQueries = remote<typeof queries>('steps')

interface Stepping {
  readonly stride: Stride
  readonly changesOnly: boolean
  readonly playing: boolean
}

export const useStepping = create<Stepping>(() => ({ stride: 'transform', changesOnly: false, playing: false }))

/** Selects a step, shows its resource, and marks its lines in the editor, or else the lines given. */
export async function goToStep(step: number, lines?: SourceRange): Promise<void> {
  useSelection.setState({ step, field: undefined })
  const found = await stepQueries.ask('locate', step).catch(reportFault)
  if (!found || useSelection.getState().step !== step) return
  const { anchor, resource = useSelection.getState().resource, source } = found
  useSelection.setState({ anchor, resource })
  if (!useRun.getState().stale) showSource(lines ?? source)
}

/** After a run, marks the selected step's lines where they now stand. Only a newly opened workspace scrolls to them. */
export function followRuns(): void {
  useRun.subscribe(({ summary }, previous) => {
    if (summary === undefined || summary === previous.summary) return
    if (summary.step === END) return useSelection.setState({ mark: undefined })
    stepQueries.ask('locate', summary.step).then((found) => {
      const range = found?.source
      useSelection.setState({ mark: range && { range, reveal: previous.summary === undefined } })
    }, reportFault)
  })
}

/** The stop next to a step, which need not be a stop itself. `order` ranks every step. */
export function neighbour(stops: Uint32Array, order: Uint32Array, step: number, by: 1 | -1): number | undefined {
  const rank = order[step] ?? Infinity
  return by > 0 ? stops.find((stop) => order[stop]! > rank) : stops.findLast((stop) => order[stop]! < rank)
}
