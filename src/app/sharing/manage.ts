import { useFiles } from '../state/files.ts'
import { listSaved, loadSaved, removeSaved, save, type Saved } from './storage.ts'
import { currentId, openNew, openSaved, saveNow, withdrawWarning } from './workspaces.ts'

// What the list of workspaces does to one that is stored. Each starts from storage: another tab may have changed it.

export function switchTo(id: string): void {
  const saved = loadSaved(id)
  if (saved !== undefined) openSaved(saved)
}

/** Without an id, it is the link or example on screen, which its new name makes the user's own. */
export function rename(id: string | undefined, name: string): void {
  if (id === currentId()) {
    useFiles.setState({ name })
    return saveNow()
  }
  const saved = loadSaved(id ?? '')
  if (saved !== undefined) save({ ...saved, name })
}

/** Gives what was deleted. When that is on screen, the latest other workspace takes its place, or else a new one. */
export function remove(id: string): Saved | undefined {
  saveNow()
  const saved = loadSaved(id)
  if (id === currentId()) {
    const next = listSaved().find((other) => other.id !== id)
    if (next === undefined) openNew()
    else openSaved(next)
  }
  removeSaved(id)
  withdrawWarning()
  return saved
}
