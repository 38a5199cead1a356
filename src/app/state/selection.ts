import { create } from 'zustand'
import type { StepAnchor } from '../../explain/anchor.ts'
import type { Path } from '../../go/path.ts'
import type { Guide } from '../../share/snapshot.ts'
import type { SourceRange } from '../../trace/source.ts'
import { showFile } from './files.ts'

/** A field of the selected resource, in one of the stores that hold it. */
export interface FieldSelection {
  readonly store: string
  readonly path: Path
}

/** The id of the trace's root, which stands for the end of the run. */
export const END = 0

interface SelectionState {
  readonly pane: string
  /** The tab that shows within that pane, where it has tabs. */
  readonly tab: string | undefined
  /** The tab chosen in the panel of the selected step. */
  readonly stepTab: string | undefined
  /** The id of a step in the run on screen. */
  readonly step: number
  /** Finds that step again after an edit. Undefined at the end. */
  readonly anchor: StepAnchor | undefined
  /** A `Member`'s id. Without it, the first composed resource. */
  readonly resource: string | undefined
  readonly field: FieldSelection | undefined
  /** The text marked in the editor. A new object scrolls it into view. */
  readonly mark: { readonly range: SourceRange; readonly reveal: boolean; readonly focus?: boolean } | undefined
  /** Where the user last put the cursor. */
  readonly cursor: { readonly file: string; readonly offset: number } | undefined
  readonly guide: Guide | undefined
}

export const NOTHING_SELECTED: SelectionState = {
  pane: 'resources',
  tab: undefined,
  stepTab: undefined,
  step: END,
  anchor: undefined,
  resource: undefined,
  field: undefined,
  mark: undefined,
  cursor: undefined,
  guide: undefined,
}

export const useSelection = create<SelectionState>(() => NOTHING_SELECTED)

export function selectPane(pane: string): void {
  if (pane !== useSelection.getState().pane) useSelection.setState({ pane, tab: undefined })
}

export function selectField(field: FieldSelection | undefined): void {
  useSelection.setState({ field })
}

/** Marks a range in the editor and scrolls to it. With `focus`, the cursor goes there too. */
export function showSource(range: SourceRange | undefined, focus = false): void {
  if (range !== undefined) showFile(range.file)
  useSelection.setState({ mark: range && { range, reveal: true, focus } })
}
