import { readStored, writeStored, type Stored } from '../../share/stored.ts'

const WORKSPACE = 'patchbay:workspace:'
const VIEW = 'patchbay:view:'

export interface Saved extends Stored {
  readonly id: string
}

/** What the browser would not take. It stays here, so that opening another workspace loses nothing. */
const refused = new Map<string, string>()

function read(key: string): string {
  try {
    return refused.get(key) ?? localStorage.getItem(key) ?? ''
  } catch {
    return ''
  }
}

/** False when storage is full or blocked. */
function write(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text)
    refused.delete(key)
    return true
  } catch {
    refused.set(key, text)
    return false
  }
}

function keys(): Set<string> {
  try {
    return new Set([...Object.keys(localStorage), ...refused.keys()])
  } catch {
    return new Set(refused.keys())
  }
}

/** Changes whenever any tab, of any release, stores the workspace. Empty when there is none. */
export function revisionOf(id: string): string {
  return read(WORKSPACE + id)
}

/** Undefined when it is missing, damaged or from a newer version. It is then left as it is. */
export function loadSaved(id: string): Saved | undefined {
  const stored = readStored(revisionOf(id), read(VIEW + id))
  return stored && { ...stored, id }
}

/** The most recently changed first. */
export function listSaved(): Saved[] {
  const ids = [...keys()].flatMap((key) => (key.startsWith(WORKSPACE) ? key.slice(WORKSPACE.length) : []))
  return ids.flatMap((id) => loadSaved(id) ?? []).sort((a, b) => b.changed - a.changed)
}

export function saveView({ id, view }: Pick<Saved, 'id' | 'view'>): void {
  write(VIEW + id, JSON.stringify(view))
}

/** False when the workspace will last only as long as this tab. */
export function save(saved: Saved): boolean {
  const isStored = write(WORKSPACE + saved.id, writeStored(saved))
  saveView(saved)
  return isStored
}

/** Whether closing this tab would lose a workspace, or with an id, that one. */
export function isAtRisk(id = ''): boolean {
  return [...refused.keys()].some((key) => key.startsWith(WORKSPACE + id))
}

/** What was refused may fit once it is gone. */
export function removeSaved(id: string): void {
  for (const key of [WORKSPACE + id, VIEW + id]) {
    refused.delete(key)
    if (keys().has(key)) localStorage.removeItem(key)
  }
  for (const [key, text] of refused) write(key, text)
}
