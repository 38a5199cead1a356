import type { ReactNode } from 'react'
import { Dialog } from '../ui/Dialog.tsx'
import { Markdown } from '../ui/Markdown.tsx'
import { MANUAL } from './manual.ts'

/** The manual's entry for a finding. */
export default function ManualEntry({
  code,
  onClose,
}: {
  readonly code: string
  readonly onClose: () => void
}): ReactNode {
  return (
    <Dialog title={code} onClose={onClose}>
      <Markdown text={MANUAL.get(code) ?? ''} />
    </Dialog>
  )
}
