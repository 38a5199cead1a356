import type { ValueMap } from '../../go/value.ts'
import { readSnapshot, type Snapshot } from '../../share/snapshot.ts'

const PREFIX = 'patchbay:workspace:'
const STORAGE_VERSION = 1

export interface Saved extends Snapshot {
  readonly id: string
  /** When its files or name last changed, in milliseconds since 1970. */
  readonly changed: number
}

/** Undefined when it is missing, damaged or from a newer version, or storage is blocked. It is then left as it is. */
export function loadSaved(id: string): Saved | undefined {
  try {
    const json = JSON.parse(localStorage.getItem(PREFIX + id) ?? '') as ValueMap
    if (json.version !== STORAGE_VERSION) return undefined
    return { ...readSnapshot(json), id, changed: Number(json.changed) }
  } catch {
    return undefined
  }
}

/** The most recently changed first. */
export function listSaved(): Saved[] {
  try {
    const ids = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []))
    return ids.flatMap((id) => loadSaved(id) ?? []).sort((a, b) => b.changed - a.changed)
  } catch {
    return []
  }
}

/** Each workspace has a key of its own, so tabs never write over each other's. Throws when storage is full or blocked. */
export function save({ id, ...saved }: Saved): void {
  localStorage.setItem(PREFIX + id, JSON.stringify({ version: STORAGE_VERSION, ...saved }))
}

export function removeSaved(id: string): void {
  localStorage.removeItem(PREFIX + id)
}
