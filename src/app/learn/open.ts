import { addressOf } from '../../lessons/address.ts'
import type { Guide } from '../../share/snapshot.ts'
import { listSaved } from '../sharing/storage.ts'
import { openSaved, saveNow } from '../sharing/workspaces.ts'

/** Whether a lesson or an example is on screen as its address gives it. The first edit takes it out of the address. */
export function isGuideInAddress(): boolean {
  return /^#(example|lesson)=/.test(location.hash)
}

/** Opens a lesson or an example afresh, by its address. Like any link, it takes the place of no stored workspace. */
export function openAfresh(guide: Guide): void {
  if (isGuideInAddress()) location.replace(`#${addressOf(guide)}`)
  else location.hash = addressOf(guide)
}

/** Opens the latest stored attempt at a lesson. False when there is none. */
export function resumeLesson(id: string): boolean {
  saveNow()
  const attempt = listSaved().find(({ view: { guide } }) => guide?.kind === 'lesson' && guide.id === id)
  if (attempt !== undefined) openSaved(attempt)
  return attempt !== undefined
}
