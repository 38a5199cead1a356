import { toFindings } from '../../engine/finding.ts'
import { GITHUB_LIMIT, writeIssue } from '../../share/issue.ts'
import { writeLink } from '../../share/link.ts'
import { findSecrets } from '../../share/redact/secrets.ts'
import { useFiles } from '../state/files.ts'
import { notify } from '../state/notices.ts'
import { useRun } from '../state/run.ts'
import { currentSnapshot } from '../state/snapshot.ts'
import { copyText } from '../ui/clipboard.ts'
import { hasCurrentResult } from './current-result.ts'
import { openDialog, type Shared } from './dialogs.ts'
import { sharingQueries } from './remote.ts'

/** Browsers open no longer address: Firefox stops at 1 MiB, and Chromium at 2. */
const LONGEST_URL = 1_000_000

function sayTooLong(text: string, limit: number, taker: string): void {
  if (text.length <= limit) return
  const [length, most] = [text.length, limit].map((count) => count.toLocaleString('en'))
  notify({
    tone: 'problem',
    text: `That is too long for ${taker}: ${length} characters, where ${most} fit. Shrink it, or send its zip.`,
    action: { label: 'Shrink…', run: () => openDialog('shrink') },
  })
}

export async function copy(shared: Shared): Promise<void> {
  const hasResult = await hasCurrentResult()
  const [snapshot, { summary, diagnostics, files }] = [currentSnapshot(), useRun.getState()]
  const result = hasResult ? await sharingQueries.ask('result', null) : undefined
  const url = new URL(`#${writeLink(snapshot, result)}`, location.href).href
  if (shared === 'link') {
    await copyText(url, 'Link')
    return sayTooLong(url, LONGEST_URL, 'some browsers')
  }
  const phases = (hasResult && summary?.phases) || []
  const markdown = writeIssue(snapshot, { phases, findings: toFindings(diagnostics, files) }, url)
  await copyText(markdown, 'Markdown')
  sayTooLong(markdown, GITHUB_LIMIT, 'a GitHub comment')
}

/** Copies at once, or asks first when a Secret or a credential would go along. */
export async function copyWithCare(shared: Shared): Promise<void> {
  if (findSecrets(useFiles.getState().files).length > 0) openDialog(shared)
  else await copy(shared)
}
