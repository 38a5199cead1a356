import { addressOf } from '../../lessons/address.ts'
import { undoing, withChanges } from '../../lessons/change.ts'
import type { Act, Example } from '../../lessons/example.ts'
import type { Focus } from '../../lessons/focus.ts'
import type { Guide } from '../../share/snapshot.ts'
import { replaceFiles, useFiles } from '../state/files.ts'
import { notify } from '../state/notices.ts'
import { useRun } from '../state/run.ts'
import { END, showSource, useSelection } from '../state/selection.ts'
import { goToStep } from '../steps/navigation.ts'
import { isExampleInAddress, openAfresh } from './open.ts'
import { learnQueries } from './remote.ts'

/** Selects what a beat speaks of in the run on screen. False when the run has no such thing. */
export async function showFocus(focus: Focus): Promise<boolean> {
  const { guide } = useSelection.getState()
  const { stale, diagnostics } = useRun.getState()
  useSelection.setState({ pane: focus.pane, tab: undefined, stepTab: undefined })
  if (stale) {
    const finding = diagnostics.find(({ code }) => code === focus.finding)
    showSource(finding?.source)
    return finding !== undefined
  }
  const spot = await learnQueries.ask('spot', focus)
  if (guide === useSelection.getState().guide) await goToStep(spot?.step ?? END, spot?.source)
  if (spot !== undefined && guide === useSelection.getState().guide) {
    const field = focus.field && { store: 'cluster', path: focus.field }
    useSelection.setState(({ resource }) => ({ resource: spot.resource ?? resource, field }))
  }
  return spot !== undefined
}

/** Turns the files on screen from one act's into another's, with the reader's own edits. False when those are in the way. */
function carryEdits(from: Act, to: Act): boolean {
  const { files } = useFiles.getState()
  const carried = withChanges(files, [...undoing(from.changes), ...to.changes])
  if (carried !== undefined) replaceFiles(carried)
  else
    notify({ tone: 'news', text: `Your edits could not be carried into “${to.name}”. They stay saved as they were.` })
  return carried !== undefined
}

/** Beats count from 1. An example that has not been edited stays out of the stored workspaces. */
export function goToBeat({ id, beats }: Example, from: Act, beat: number): void {
  const guide: Guide = { kind: 'example', id, beat }
  const { act } = beats[beat - 1]!
  if (act !== from && (isExampleInAddress() || !carryEdits(from, act))) return openAfresh(guide)
  if (isExampleInAddress()) history.replaceState(history.state, '', `#${addressOf(guide)}`)
  useSelection.setState({ guide })
}
