import { useEffect, useReducer, useRef, useState, type ReactNode } from 'react'
import { lineCount } from '../../share/lines.ts'
import type { Snapshot } from '../../share/snapshot.ts'
import { counted } from '../../trace/wording.ts'
import { currentSnapshot } from '../state/snapshot.ts'
import { Badge } from '../ui/Badge.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { IconButton } from '../ui/Icon.tsx'
import { NameField } from '../ui/NameField.tsx'
import { closeDialog } from './dialogs.ts'
import { importFiles } from './import-files.ts'
import { remove, rename, switchTo } from './manage.ts'
import { isAtRisk, listSaved, save, type Saved } from './storage.ts'
import { currentId, openNew, saveNow } from './workspaces.ts'

/** A link or an example that is on screen has no id. */
type Listed = Snapshot & Partial<Pick<Saved, 'id' | 'changed'>>

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' })

function listed(): Listed[] {
  const saved = listSaved()
  return currentId() === undefined ? [currentSnapshot(), ...saved] : saved
}

export function WorkspacesDialog(): ReactNode {
  const [workspaces, refresh] = useReducer(listed, null, listed)
  const [deleted, setDeleted] = useState<Saved>()
  useEffect(() => {
    saveNow()
    refresh()
    addEventListener('storage', refresh)
    return (): void => removeEventListener('storage', refresh)
  }, [])

  function undo(saved: Saved): void {
    save(saved)
    setDeleted(undefined)
    refresh()
  }

  function startNew(): void {
    closeDialog()
    openNew()
  }

  return (
    <Dialog title="Workspaces" onClose={closeDialog}>
      <p className="muted">They are kept in this browser only, as you type.</p>
      <ul className="sharing-list">
        {workspaces.map((workspace) => (
          <Row key={workspace.id ?? ''} workspace={workspace} onChange={refresh} onDelete={setDeleted} />
        ))}
      </ul>
      {deleted && (
        <p className="banner" data-tone="note" role="status" key={deleted.id}>
          Deleted “{deleted.name}”.{' '}
          <button className="button small" autoFocus onClick={() => undo(deleted)}>
            Undo
          </button>
        </p>
      )}
      <div className="dialog-row">
        <Importer label="Import files or a zip…" isFolder={false} />
        <Importer label="Import a folder…" isFolder />
        <span className="spacer" />
        <button className="button primary" onClick={startNew}>
          New workspace
        </button>
      </div>
    </Dialog>
  )
}

interface RowProps {
  readonly workspace: Listed
  readonly onChange: () => void
  readonly onDelete: (deleted: Saved | undefined) => void
}

function Row({ workspace, onChange, onDelete }: RowProps): ReactNode {
  const { id, name, files, changed } = workspace
  const [isRenaming, setRenaming] = useState(false)
  const isOpen = id === currentId()

  function open(): void {
    closeDialog()
    if (id !== undefined) switchTo(id)
  }

  function renamed(wanted: string): void {
    if (wanted !== '' && wanted !== name) rename(id, wanted)
    setRenaming(false)
    onChange()
  }

  function duplicate(): void {
    openNew({ ...workspace, name: `${name} (copy)` })
    onChange()
  }

  function drop(stored: string): void {
    onDelete(remove(stored))
    onChange()
  }

  return (
    <li className="workspace-row">
      {isRenaming ? (
        <NameField label="Workspace name" name={name} onDone={renamed} />
      ) : (
        <button className="workspace-name" aria-current={isOpen} data-autofocus={isOpen || undefined} onClick={open}>
          <strong className="clipped">{name}</strong>
          <span className="muted clipped">
            {counted(files.length, 'file')}, {counted(lineCount(files), 'line')} ·{' '}
            {changed === undefined ? 'stored once you edit it' : WHEN.format(changed)}
          </span>
        </button>
      )}
      {id !== undefined && isAtRisk(id) && <Badge tone="bad">not stored</Badge>}
      {isOpen && <Badge tone="good">open</Badge>}
      <IconButton icon="edit" label={`Rename ${name}`} onClick={() => setRenaming(true)} />
      <IconButton icon="copy" label={`Duplicate ${name}`} onClick={duplicate} />
      <IconButton icon="trash" label={`Delete ${name}`} disabled={id === undefined} onClick={() => drop(id!)} />
    </li>
  )
}

function Importer({ label, isFolder }: { readonly label: string; readonly isFolder: boolean }): ReactNode {
  const input = useRef<HTMLInputElement>(null)
  function pick(): void {
    input.current!.webkitdirectory = isFolder
    input.current!.click()
  }
  function take(): void {
    importFiles([...(input.current!.files ?? [])], true)
    closeDialog()
  }
  return (
    <>
      <button className="button" onClick={pick}>
        {label}
      </button>
      <input ref={input} type="file" multiple hidden onChange={take} />
    </>
  )
}
