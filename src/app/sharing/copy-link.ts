import { writeLink } from '../../share/link.ts'
import { useRun } from '../state/run.ts'
import { currentSnapshot } from '../state/snapshot.ts'
import { copyText } from '../ui/clipboard.ts'
import { sharingQueries } from './remote.ts'

export async function copyLink(): Promise<void> {
  const snapshot = currentSnapshot()
  const { stale, files } = useRun.getState()
  const result = stale || files !== snapshot.files ? undefined : await sharingQueries.ask('result', null)
  await copyText(new URL(`#${writeLink(snapshot, result)}`, location.href).href, 'Link')
}
