import { addFiles } from '../state/files.ts'
import { currentId, openNew } from './workspaces.ts'

/** Files join the user's own workspace. Over an untouched example or link, they start a new one. */
export async function importFiles(picked: readonly File[]): Promise<void> {
  const files = await Promise.all(picked.map(async (file) => ({ name: file.name, text: await file.text() })))
  if (files.length === 0) return
  if (currentId() === undefined) openNew({ name: files[0]!.name, files, view: {} })
  else addFiles(files)
}
