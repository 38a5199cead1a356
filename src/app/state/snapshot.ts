import type { Snapshot } from '../../share/snapshot.ts'
import { useDetails } from '../why/state.ts'
import { openFiles, useFiles } from './files.ts'
import { NOTHING_SELECTED, useSelection } from './selection.ts'

/** The workspace on screen, with what is selected in it. */
export function currentSnapshot(): Snapshot {
  const { name, files, active } = useFiles.getState()
  const { pane, tab, stepTab, resource, anchor, field, guide } = useSelection.getState()
  const details = useDetails.getState().tab
  const cursor = details === 'affects' ? useSelection.getState().cursor : undefined
  return {
    name,
    files,
    view: { file: active, pane, tab, details, cursor, stepTab, resource, step: anchor, field, guide },
  }
}

export function showSnapshot({ name, files, view }: Snapshot): void {
  const { pane = NOTHING_SELECTED.pane, tab, details, cursor, stepTab, resource, step, field, guide } = view
  useSelection.setState({ ...NOTHING_SELECTED, pane, tab, cursor, stepTab, resource, anchor: step, field, guide })
  if (details !== undefined) useDetails.setState({ tab: details })
  openFiles(name, files, view.file)
}
