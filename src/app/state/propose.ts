import type { TextEdit } from '../../trace/diagnostic.ts'
import type { File } from '../../workspace/workspace.ts'
import { editFiles, replaceFiles, useFiles } from './files.ts'
import { notify } from './notices.ts'
import { showSource } from './selection.ts'

/** Edits to the files, or why there can be none. */
export type Proposal = { readonly edits: readonly TextEdit[] } | { readonly error: string }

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
  const [first] = proposal.edits
  if (first === undefined) return 'This cannot be edited in place, because of an alias or a merge key. Edit the text.'
  editFiles(proposal.edits)
  const start = first.range.start + Math.max(first.text.search(/\S/), 0)
  showSource({ file: first.range.file, start, end: start })
  const edited = useFiles.getState().files
  function undo(): void {
    if (useFiles.getState().files === edited) replaceFiles(files)
    else notify({ tone: 'problem', text: 'The text has changed since. Undo it in the editor.' })
  }
  notify({ tone: 'done', text: done, action: { label: 'Undo', run: undo } })
  return undefined
}

/** `makeProposed` for a button, which has nowhere else to show a refusal. */
export function makeOrNotify(...args: Parameters<typeof makeProposed>): void {
  const complain = (reason: string | Error): void => notify({ tone: 'problem', text: String(reason) })
  makeProposed(...args).then((reason) => reason !== undefined && complain(reason), complain)
}
