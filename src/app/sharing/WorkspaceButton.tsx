import type { ReactNode } from 'react'
import { useFiles } from '../state/files.ts'
import { Icon } from '../ui/Icon.tsx'
import { openDialog } from './dialogs.ts'
import './header-buttons.css'
import { openNew } from './workspaces.ts'

export function WorkspaceButton(): ReactNode {
  const name = useFiles((state) => state.name)
  return (
    <>
      <button className="button workspace-button" aria-haspopup="dialog" onClick={() => openDialog('workspaces')}>
        <span className="unseen">Workspace: </span>
        <span className="clipped">{name}</span>
        <Icon name="down" />
      </button>
      <button className="button quiet" onClick={() => openNew()}>
        New
      </button>
    </>
  )
}
