import { readIssue } from '../../share/issue.ts'
import { useFiles } from '../state/files.ts'
import { notify } from '../state/notices.ts'
import { attempt } from './attempt.ts'
import { openNew } from './workspaces.ts'

async function paste(event: ClipboardEvent): Promise<void> {
  if (!(event.target instanceof Element) || event.target.closest('#source-text') === null) return
  const snapshot = readIssue(event.clipboardData?.getData('text/plain') ?? '')
  if (snapshot === undefined) return
  event.preventDefault()
  event.stopPropagation()
  openNew(snapshot)
  notify({ tone: 'done', text: `Opened the issue as the workspace “${useFiles.getState().name}”.` })
}

/** An issue's Markdown that is pasted into the editor opens as a workspace, and the text that was there stays as it is. */
export function followPastes(): () => void {
  const listener = (event: ClipboardEvent): void => attempt(paste(event))
  addEventListener('paste', listener, true)
  return () => removeEventListener('paste', listener, true)
}
