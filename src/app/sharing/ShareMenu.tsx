import { useEffect, type ReactNode } from 'react'
import { Menu, type MenuItem } from '../ui/Menu.tsx'
import { attempt } from './attempt.ts'
import { copyWithCare } from './copy.ts'
import { openDialog } from './dialogs.ts'
import { exportZip } from './export-zip.ts'
import { followPastes } from './paste-issue.ts'

const ITEMS: readonly (MenuItem | 'separator')[] = [
  { label: 'Copy link', hint: 'The files and all that is selected', onSelect: () => attempt(copyWithCare('link')) },
  {
    label: 'Copy as issue',
    hint: 'Markdown with the verdict, findings, link and files',
    onSelect: () => attempt(copyWithCare('issue')),
  },
  {
    label: 'Export zip',
    hint: 'For crossplane composition render, at this round',
    onSelect: () => attempt(exportZip()),
  },
  'separator',
  { label: 'Shrink…', hint: 'To the least that still shows a problem', onSelect: () => openDialog('shrink') },
  { label: 'Redact…', hint: 'Replace secrets, accounts, hosts and words', onSelect: () => openDialog('redact') },
]

export default function ShareMenu(): ReactNode {
  useEffect(followPastes, [])
  return <Menu label={<span className="unseen">More ways to share</span>} className="primary" items={ITEMS} />
}
