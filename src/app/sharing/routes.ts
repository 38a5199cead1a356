import { FIRST_EXAMPLE } from '../../lessons/first-example.ts'
import type { Snapshot } from '../../share/snapshot.ts'
import { useFiles } from '../state/files.ts'
import { notify } from '../state/notices.ts'
import { listSaved, loadSaved } from './storage.ts'
import { idInHistory, openSaved, openUnsaved } from './workspaces.ts'

async function linked(fragment: string): Promise<Snapshot | undefined> {
  if (fragment === '') return undefined
  try {
    if (fragment.startsWith('follow=')) return await (await import('../follow/follow.ts')).follow(fragment)
    if (/^(example|lesson)=/.test(fragment)) return (await import('../../lessons/address.ts')).openGuide(fragment)
    const snapshot = (await import('./open-link.ts')).snapshotIn(fragment)
    if (snapshot === undefined) notify({ tone: 'problem', text: 'This link names nothing that Patchbay knows.' })
    return snapshot
  } catch (error) {
    notify({ tone: 'problem', text: error instanceof Error ? error.message : String(error) })
    return undefined
  }
}

/** Opens what the address names: a link, else this tab's workspace, else the latest, else the first example. */
async function openAddress(): Promise<void> {
  const snapshot = await linked(location.hash.slice(1))
  if (snapshot !== undefined) return openUnsaved(snapshot)
  const own = loadSaved(idInHistory() ?? '')
  if (own === undefined && useFiles.getState().opened > 0) {
    // Only the first example, while untouched, has neither an address nor a stored workspace.
    if (location.hash === '' && idInHistory() === undefined) openUnsaved(FIRST_EXAMPLE)
    return
  }
  const saved = own ?? listSaved()[0]
  if (saved === undefined) openUnsaved(FIRST_EXAMPLE)
  else openSaved(saved)
}

export function followAddress(): void {
  // Unlike hashchange, this also fires on the way back from one stored workspace to another, which share an address.
  addEventListener('popstate', () => void openAddress())
  void openAddress()
}
