import type { ReactNode } from 'react'
import { reportFault } from '../state/run.ts'

async function share(): Promise<void> {
  await (await import('./copy-link.ts')).copyLink()
}

export function ShareButton(): ReactNode {
  return (
    <button className="button primary" onClick={() => void share().catch(reportFault)}>
      Share
    </button>
  )
}
