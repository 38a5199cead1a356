import { stringsAt, valueAt } from '../../go/path.ts'
import type { Value } from '../../go/value.ts'
import { notify } from '../state/notices.ts'

const KEY = 'patchbay:progress'
const PROGRESS_VERSION = 1

/** Null when it is missing or damaged, or storage is blocked. */
function load(): Value {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? 'null') as Value
  } catch {
    return null
  }
}

/** The ids of the lessons whose goal has been met in this browser. */
export function finishedLessons(): Set<string> {
  return new Set(stringsAt(load(), 'finished'))
}

/** Reads before it writes, so tabs add to each other's progress. What a newer version stored is left as it is. */
export function markFinished(id: string): void {
  if (Number(valueAt(load(), ['version'])) > PROGRESS_VERSION) return
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: PROGRESS_VERSION, finished: [...finishedLessons().add(id)] }))
  } catch {
    notify({ tone: 'problem', text: 'This browser’s storage is full or blocked, so your progress is not saved.' })
  }
}
