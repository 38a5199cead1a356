import type { ReactNode } from 'react'
import type { SharingDialog } from './dialogs.ts'
import { RedactDialog } from './RedactDialog.tsx'
import { SecretsWarning } from './SecretsWarning.tsx'
import './sharing.css'
import { ShrinkDialog } from './ShrinkDialog.tsx'
import { WorkspacesDialog } from './WorkspacesDialog.tsx'

export default function SharingDialogs({ dialog }: { readonly dialog: SharingDialog }): ReactNode {
  if (dialog === 'workspaces') return <WorkspacesDialog />
  if (dialog === 'shrink') return <ShrinkDialog />
  return dialog === 'redact' ? <RedactDialog /> : <SecretsWarning shared={dialog} />
}
