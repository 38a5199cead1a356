import type { TextEdit } from '../../trace/diagnostic.ts'
import { loadWorkspace } from '../../workspace/read.ts'
import type { File, Workspace } from '../../workspace/workspace.ts'
import type { Proposal } from '../state/propose.ts'

/** The edits that `edit` gives for the files as they are now, which may be newer than the last run's. */
export async function proposeFor(
  files: readonly File[],
  edit: (workspace: Workspace) => readonly TextEdit[],
): Promise<Proposal> {
  const workspace = await loadWorkspace(files)
  const isBroken = workspace.diagnostics.some(({ severity }) => severity === 'error')
  return isBroken ? { error: 'The text has an error. Mend that first.' } : { edits: edit(workspace) }
}
