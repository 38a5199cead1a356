import { useState, type ReactNode } from 'react'
import { useFiles } from '../state/files.ts'
import { listSaved, loadSaved, type Saved } from './storage.ts'
import { openNew, openSaved } from './workspaces.ts'

export function WorkspaceButton(): ReactNode {
  const name = useFiles((state) => state.name)
  const [saved, setSaved] = useState<readonly Saved[]>([])

  function open(id: string): void {
    const workspace = loadSaved(id)
    if (workspace !== undefined) openSaved(workspace)
  }

  return (
    <>
      <select
        className="field clipped"
        aria-label="Workspace"
        value=""
        onFocus={() => setSaved(listSaved())}
        onChange={(event) => open(event.target.value)}
      >
        <option value="" hidden>
          {name}
        </option>
        {saved.map((workspace) => (
          <option key={workspace.id} value={workspace.id}>
            {workspace.name}
          </option>
        ))}
      </select>
      <button
        className="button quiet"
        onClick={() => openNew({ name: 'Untitled', files: [{ name: 'input.yaml', text: '' }], view: {} })}
      >
        New
      </button>
    </>
  )
}
