import type { ReactNode } from 'react'
import { LearnButtons } from '../learn/entry-points.tsx'
import { ShareButton } from '../sharing/ShareButton.tsx'
import { WorkspaceButton } from '../sharing/WorkspaceButton.tsx'
import { toggleTheme, useTheme } from '../state/theme.ts'
import { IconButton } from '../ui/Icon.tsx'

export function Header(): ReactNode {
  const other = useTheme(({ theme }) => (theme === 'dark' ? 'light' : 'dark'))
  return (
    <header className="page-header">
      <h1>
        <img src="icon.svg" alt="" width="20" height="20" />
        <span>Patchbay</span>
      </h1>
      <WorkspaceButton />
      <span className="spacer" />
      <LearnButtons />
      <IconButton icon="theme" label={`Switch to the ${other} theme`} onClick={toggleTheme} />
      <ShareButton />
    </header>
  )
}
