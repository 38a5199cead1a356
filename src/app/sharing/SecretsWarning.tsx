import { useMemo, type ReactNode } from 'react'
import { findSecrets } from '../../share/redact/secrets.ts'
import { LineIndex } from '../../trace/lines.ts'
import { useFiles } from '../state/files.ts'
import { Dialog } from '../ui/Dialog.tsx'
import { attempt } from './attempt.ts'
import { copy } from './copy.ts'
import { closeDialog, openDialog, type Shared } from './dialogs.ts'
import { glimpse, KIND_WORDS } from './kinds.ts'

const MOST_LISTED = 8

/** Stands between the user and a copy of a workspace that holds secrets. */
export function SecretsWarning({ shared }: { readonly shared: Shared }): ReactNode {
  const files = useFiles((state) => state.files)
  const secrets = useMemo(() => findSecrets(files), [files])
  function copyAnyway(): void {
    closeDialog()
    attempt(copy(shared))
  }
  return (
    <Dialog title={`This ${shared} would hold secrets`} onClose={closeDialog}>
      <p>Whoever sees the {shared} can read all of its files, and it cannot be taken back.</p>
      <ul>
        {secrets.slice(0, MOST_LISTED).map(({ kind, value, range: { file, start } }, index) => (
          <li key={index} className="symptom">
            {KIND_WORDS[kind]} <code>{glimpse(kind, value)}</code> at {file}:
            {new LineIndex(files.find(({ name }) => name === file)!.text).lineAt(start)}
          </li>
        ))}
        {secrets.length > MOST_LISTED && <li className="muted">And {secrets.length - MOST_LISTED} more.</li>}
      </ul>
      <div className="dialog-row">
        <span className="spacer" />
        <button className="button" onClick={copyAnyway}>
          Copy anyway
        </button>
        <button className="button primary" data-autofocus onClick={() => openDialog('redact')}>
          Redact…
        </button>
      </div>
    </Dialog>
  )
}
