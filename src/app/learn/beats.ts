import { addressOf } from '../../lessons/address.ts'
import { undoing, withChanges } from '../../lessons/change.ts'
import type { Act, Example } from '../../lessons/example.ts'
import type { Guide } from '../../share/snapshot.ts'
import { replaceFiles, useFiles } from '../state/files.ts'
import { notify } from '../state/notices.ts'
import { useSelection } from '../state/selection.ts'
import { isGuideInAddress, openAfresh } from './open.ts'

/** Turns the files on screen from one act's into another's, with the reader's own edits. False when those are in the way. */
function carryEdits(from: Act, to: Act): boolean {
  const { files } = useFiles.getState()
  // The reader may have taken the act's changes back already, as a quick fix does.
  const base = withChanges(files, undoing(from.changes)) ?? (withChanges(files, from.changes) && files)
  const carried = base && withChanges(base, to.changes)
  if (carried !== undefined) replaceFiles(carried)
  else
    notify({ tone: 'news', text: `Your edits could not be carried into “${to.name}”. They stay saved as they were.` })
  return carried !== undefined
}

/** Beats count from 1. An example that has not been edited stays out of the stored workspaces. */
export function goToBeat({ id, beats }: Example, from: Act, beat: number): void {
  const guide: Guide = { kind: 'example', id, beat }
  const { act } = beats[beat - 1]!
  if (act !== from && (isGuideInAddress() || !carryEdits(from, act))) return openAfresh(guide)
  if (isGuideInAddress()) history.replaceState(history.state, '', `#${addressOf(guide)}`)
  useSelection.setState({ guide })
}
