import { readLink } from '../../share/link.ts'
import { describeDifference, type Result } from '../../share/result.ts'
import type { Snapshot } from '../../share/snapshot.ts'
import { useFiles } from '../state/files.ts'
import { notify } from '../state/notices.ts'
import { reportFault, useRun } from '../state/run.ts'
import { sharingQueries } from './remote.ts'

/** Waits for the first run of the workspace that is opened next, and says if its sender saw something else. */
function compareFirstRun(sent: Result): void {
  const opened = useFiles.getState().opened + 1
  function compare(here: Result | undefined): void {
    const text = describeDifference(sent, here)
    if (text !== undefined) notify({ tone: 'news', text })
  }
  const unsubscribe = useRun.subscribe(({ files, stale, fault }) => {
    if (files.length === 0 || useFiles.getState().opened < opened) return
    unsubscribe()
    if (fault !== undefined || useFiles.getState().opened > opened) return
    if (stale) compare(undefined)
    else sharingQueries.ask('result', null).then((here) => here && compare(here), reportFault)
  })
}

/** The workspace of a link that is about to be opened. The user is told of damage, and of a result that differs. */
export function snapshotIn(link: string): Snapshot | undefined {
  const { snapshot, result, damage } = readLink(link) ?? {}
  if (damage !== undefined) notify({ tone: 'problem', text: damage })
  if (result !== undefined) compareFirstRun(result)
  return snapshot
}
