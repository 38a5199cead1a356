import type { Fix, TextEdit } from '../../trace/diagnostic.ts'
import type { File } from '../../workspace/workspace.ts'
import { editFiles, replaceFiles, useFiles } from './files.ts'
import { dismiss, notify, type Notice } from './notices.ts'
import { showSource } from './selection.ts'

/** Edits to the files, or why there can be none. */
export type Proposal = { readonly edits: readonly TextEdit[] } | { readonly error: string }

let last: { readonly before: readonly File[]; readonly after: readonly File[]; readonly notice: Notice } | undefined

/** Takes back the last change that was made for the user, unless the files have changed since. */
export function undoLast(): boolean {
  if (last?.after !== useFiles.getState().files) return false
  dismiss(last.notice)
  replaceFiles(last.before)
  return true
}

function undoOrComplain(): void {
  if (!undoLast()) notify({ tone: 'problem', text: 'The text has changed since. Undo it in the editor.' })
}

/** Runs a change of the files, says what was `done`, and offers to undo it. */
export function undoably(change: () => void, done: string): void {
  const before = useFiles.getState().files
  change()
  if (last !== undefined) dismiss(last.notice)
  const notice: Notice = { tone: 'done', text: done, action: { label: 'Undo', run: undoOrComplain } }
  last = { before, after: useFiles.getState().files, notice }
  notify(notice)
}

function makeEdits(edits: readonly TextEdit[], done: string): void {
  undoably(() => editFiles(edits), done)
  const { range, text } = edits[0]!
  const start = range.start + Math.max(text.search(/\S/), 0)
  showSource({ file: range.file, start, end: start })
}

export function makeFix({ title, edits }: Fix): void {
  makeEdits(edits, `Done: ${title}`)
}

/**
 * Has the worker work out edits for the files as they are now, makes them, and offers to undo them. `done` says what
 * was done. Gives the reason when nothing was.
 */
export async function makeProposed(
  propose: (files: readonly File[]) => Promise<Proposal | undefined>,
  done: string,
): Promise<string | undefined> {
  const { files } = useFiles.getState()
  const proposal = await propose(files)
  if (proposal === undefined || files !== useFiles.getState().files) return 'The text changed meanwhile. Try again.'
  if ('error' in proposal) return proposal.error
  if (proposal.edits.length === 0)
    return 'This cannot be edited in place, because of an alias or a merge key. Edit the text.'
  makeEdits(proposal.edits, done)
  return undefined
}

/** `makeProposed` for a button, which has nowhere else to show a refusal. */
export function makeOrNotify(...args: Parameters<typeof makeProposed>): void {
  const complain = (reason: string | Error): void => notify({ tone: 'problem', text: String(reason) })
  makeProposed(...args).then((reason) => reason !== undefined && complain(reason), complain)
}
