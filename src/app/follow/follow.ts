import type { FollowedFiles } from '../../share/followed.ts'
import type { Snapshot } from '../../share/snapshot.ts'
import { currentId, openUnsaved, refreshUnsaved, saveNow } from '../sharing/workspaces.ts'
import { useFiles } from '../state/files.ts'
import { dismiss, notify, type Notice } from '../state/notices.ts'
import { currentSnapshot } from '../state/snapshot.ts'

// The page's side of `patchbay open`.

const STOPPED = 'patchbay open has stopped, so these files are no longer followed.'
const UNKNOWN = 'This address belongs to a patchbay open that has stopped. Run it again, and open the one it prints.'

let standing: Notice | undefined

/** Shows one problem at a time, until it is over. */
function showProblem(text: string | undefined): void {
  if (standing !== undefined) dismiss(standing)
  standing = text === undefined ? undefined : { tone: 'problem', text }
  if (standing !== undefined) notify(standing)
}

/** The files on disk win. What was typed in the page meanwhile is a workspace of its own by now, and stays one. */
function takeOver({ name, files }: FollowedFiles, fragment: string): void {
  saveNow()
  if (currentId() === undefined) return refreshUnsaved(files)
  const edited = currentSnapshot()
  openUnsaved({ name, files, view: edited.view })
  history.replaceState(null, '', `#${fragment}`)
  notify({ tone: 'news', text: `A file was saved. What you typed here is kept as the workspace “${edited.name}”.` })
}

/** Gives the files for `#follow=KEY`, to be opened at once, and keeps them current until another workspace is opened. */
export function follow(fragment: string): Promise<Snapshot> {
  const events = new EventSource(`files/${encodeURIComponent(fragment.slice('follow='.length))}`)
  let opened: number | undefined
  const isLeft = (): boolean => opened !== undefined && opened !== useFiles.getState().opened
  return new Promise((resolve, reject) => {
    events.addEventListener('message', ({ data }: MessageEvent<string>) => {
      if (isLeft()) return events.close()
      const update = JSON.parse(data) as FollowedFiles
      showProblem(update.problem && `The files are shown as they last were: ${update.problem}`)
      if (opened === undefined) {
        opened = useFiles.getState().opened + 1
        return resolve({ name: update.name, files: update.files, view: {} })
      }
      if (update.problem === undefined) takeOver(update, fragment)
      opened = useFiles.getState().opened
    })
    // The next command has another key, so there is nothing to connect to again.
    events.addEventListener('error', () => {
      events.close()
      if (opened === undefined) reject(new Error(UNKNOWN))
      else if (!isLeft()) showProblem(STOPPED)
    })
  })
}
