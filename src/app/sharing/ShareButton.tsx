import type { ReactNode } from 'react'
import { reportFault } from '../state/run.ts'
import { currentSnapshot } from '../state/snapshot.ts'
import { copyText } from '../ui/clipboard.ts'

async function share(): Promise<void> {
  const { writeLink } = await import('../../share/link.ts')
  await copyText(new URL(`#${await writeLink(currentSnapshot())}`, location.href).href, 'Link')
}

export function ShareButton(): ReactNode {
  return (
    <button className="button primary" onClick={() => void share().catch(reportFault)}>
      Share
    </button>
  )
}
