import { mapAt } from '../go/path.ts'
import { numberAt, parsedJson, readSnapshot, type Snapshot } from './snapshot.ts'

// A workspace as the browser's storage holds it. docs/sharing.md describes the format.

const STORAGE_VERSION = 1

export interface Stored extends Snapshot {
  /** When its files or name last changed, in milliseconds since 1970. */
  readonly changed: number
}

/** The view is stored apart, so that a tab in which only the selection moves never writes the files. */
export function writeStored({ name, files, changed }: Stored): string {
  return JSON.stringify({ version: STORAGE_VERSION, name, changed, files })
}

/** Undefined for what is damaged or from a newer version. */
export function readStored(workspace: string, view: string): Stored | undefined {
  const json = mapAt(parsedJson(workspace))
  if (json?.version !== STORAGE_VERSION) return undefined
  try {
    return { ...readSnapshot({ ...json, view: parsedJson(view) ?? null }), changed: numberAt(json, 'changed') ?? 0 }
  } catch {
    return undefined
  }
}
