import { safeName, writeExport } from '../../share/export.ts'
import { notify } from '../state/notices.ts'
import { currentSnapshot } from '../state/snapshot.ts'
import { copyText } from '../ui/clipboard.ts'
import { download } from '../ui/download.ts'
import { hasCurrentResult } from './current-result.ts'
import { sharingQueries } from './remote.ts'

export async function exportZip(): Promise<void> {
  const hasResult = await hasCurrentResult()
  const snapshot = currentSnapshot()
  const { step, resource } = snapshot.view
  const kit = hasResult ? await sharingQueries.ask('kit', { round: step?.round, resource }) : undefined
  download(`${safeName(snapshot.name)}.zip`, writeExport(snapshot, kit))
  if (kit === undefined) {
    const why = hasResult ? 'no XR gets as far as its pipeline' : 'there is no result'
    return notify({ tone: 'news', text: `The zip holds only your files, with nothing to render, because ${why}.` })
  }
  notify({
    tone: kit.notes.length > 0 ? 'news' : 'done',
    text: [`Exported${kit.round ? ` round ${kit.round}` : ''}. Unzip it and run sh render.sh.`, ...kit.notes].join(' '),
    action: { label: 'Copy the command', run: () => void copyText(kit.command, 'Command') },
  })
}
