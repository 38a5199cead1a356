import { isPassedOver } from '../../share/belongs.ts'
import { readImport, type Chosen } from '../../share/import.ts'
import { MAX_FILES, ShareError } from '../../share/snapshot.ts'
import { counted } from '../../trace/wording.ts'
import { addFiles, useFiles } from '../state/files.ts'
import { notify } from '../state/notices.ts'
import { attempt } from './attempt.ts'
import { currentId, openNew } from './workspaces.ts'

/** How many files and folders are looked at in what was dropped. */
const MAX_WALKED = 20_000

/** Loose files join the user's own workspace. Over an untouched example or link, they start a new one. */
async function open(chosen: readonly Chosen[], isNew: boolean): Promise<void> {
  const { snapshot, isWhole } = await readImport(chosen)
  const { files } = useFiles.getState()
  const joins = !isNew && !isWhole && currentId() !== undefined && files.some(({ text }) => text !== '')
  if (joins && files.length + snapshot.files.length <= MAX_FILES) return addFiles(snapshot.files)
  openNew(snapshot)
  notify({ tone: 'done', text: `Opened ${counted(snapshot.files.length, 'file')} as “${useFiles.getState().name}”.` })
}

/** Opens what a file input gave: files, zips, or all the files of a folder. */
export function importFiles(picked: readonly File[], isNew = false): void {
  const chosen = picked.map((content) => ({ path: content.webkitRelativePath || content.name, content }))
  if (chosen.length > 0) attempt(open(chosen, isNew))
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const [reader, children] = [folder.createReader(), [] as FileSystemEntry[]]
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))
    if (batch.length === 0) return children.sort((a, b) => a.name.localeCompare(b.name))
    children.push(...batch)
  }
}

async function walk(dropped: readonly FileSystemEntry[]): Promise<Chosen[]> {
  const [entries, chosen] = [[...dropped], [] as Chosen[]]
  for (const entry of entries) {
    if (entries.length > MAX_WALKED) {
      throw new ShareError(`That folder has more than ${MAX_WALKED.toLocaleString('en')} files. Drop one within it.`)
    }
    if (entry.isDirectory) {
      const children = await childrenOf(entry as FileSystemDirectoryEntry)
      for (const child of children) if (!isPassedOver(child.name)) entries.push(child)
    } else {
      const content = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))
      chosen.push({ path: entry.fullPath.slice(1), content })
    }
  }
  return chosen
}

/** Opens what was dropped. A folder is among the files too, but only its entry can be read. */
export function importDropped(files: readonly File[], entries: readonly FileSystemEntry[]): void {
  if (entries.some(({ isDirectory }) => isDirectory)) attempt(walk(entries).then((chosen) => open(chosen, false)))
  else importFiles(files)
}
