import type { Snapshot } from '../../share/snapshot.ts'
import { replaceFiles, useFiles } from '../state/files.ts'
import { notify } from '../state/notices.ts'
import { useSelection } from '../state/selection.ts'
import { currentSnapshot, showSnapshot } from '../state/snapshot.ts'
import { loadSaved, save, type Saved } from './storage.ts'

const SAVE_DELAY_MS = 300

/** The stored workspace that is on screen. A link or an example has none until its first edit. */
let home: Pick<Saved, 'id' | 'changed'> | undefined
let edited = false
let refreshing = false
let timer: ReturnType<typeof setTimeout> | undefined

export function currentId(): string | undefined {
  return home?.id
}

/** The id of the workspace that this history entry shows, which a reload keeps. */
export function idInHistory(): string | undefined {
  return (history.state as { workspace?: string } | null)?.workspace
}

function rememberInHistory(id: string): void {
  history.replaceState({ workspace: id }, '', location.pathname + location.search)
}

/** Shows a workspace that is stored only once it is edited, so it never takes the place of the user's own. */
export function openUnsaved(snapshot: Snapshot): void {
  saveNow()
  home = undefined
  showSnapshot(snapshot)
}

/** Changes the files of a workspace that is not stored, as no edit of the user's. */
export function refreshUnsaved(files: Snapshot['files']): void {
  refreshing = true
  replaceFiles(files)
  refreshing = false
}

export function openSaved(saved: Saved): void {
  saveNow()
  home = saved
  rememberInHistory(saved.id)
  showSnapshot(saved)
}

export function openNew(snapshot: Snapshot): void {
  openUnsaved(snapshot)
  edited = true
  saveNow()
}

export function saveNow(): void {
  clearTimeout(timer)
  const stored = home && loadSaved(home.id)
  const overtaken = stored !== undefined && stored.changed !== home?.changed
  if (!edited && (stored === undefined || overtaken)) return
  const snapshot = currentSnapshot()
  const name = overtaken ? `${snapshot.name} (copy)` : snapshot.name
  const id = home === undefined || overtaken ? Math.random().toString(36).slice(2) : home.id
  const changed = edited || home === undefined ? Date.now() : home.changed
  try {
    save({ ...snapshot, name, id, changed })
  } catch {
    const text = 'This browser’s storage is full or blocked, so your changes are not saved. Share keeps them in a link.'
    return notify({ tone: 'problem', text })
  }
  home = { id, changed }
  if (overtaken) {
    useFiles.setState({ name })
    notify({ tone: 'problem', text: `Another tab changed this workspace, so your changes are saved as “${name}”.` })
  }
  if (edited) rememberInHistory(id)
  edited = false
}

function saveSoon(): void {
  clearTimeout(timer)
  timer = setTimeout(saveNow, SAVE_DELAY_MS)
}

/** From now on, edits and the selection are stored. */
export function keepSaved(): void {
  useFiles.subscribe((state, previous) => {
    if (state.opened !== previous.opened || refreshing) return
    edited ||= state.files !== previous.files || state.name !== previous.name
    // The first edit takes a link out of the address at once: a reload would open the link again.
    if (edited && location.hash !== '') saveNow()
    else saveSoon()
  })
  useSelection.subscribe(saveSoon)
  addEventListener('pagehide', saveNow)
  document.addEventListener('visibilitychange', saveNow)
}
