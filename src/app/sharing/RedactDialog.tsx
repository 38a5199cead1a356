import { useDeferredValue, useEffect, useMemo, useState, type ReactNode } from 'react'
import type { Comparison } from '../../share/redact/compare.ts'
import { redact, type Replacement } from '../../share/redact/index.ts'
import { counted } from '../../trace/wording.ts'
import type { File } from '../../workspace/workspace.ts'
import { notify } from '../state/notices.ts'
import { currentSnapshot } from '../state/snapshot.ts'
import type { CodeLine } from '../ui/Code.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { attempt } from './attempt.ts'
import { copyWithCare } from './copy.ts'
import { closeDialog } from './dialogs.ts'
import { FilesPreview } from './FilesPreview.tsx'
import { glimpse, KIND_WORDS } from './kinds.ts'
import { sharingQueries } from './remote.ts'
import { openDerived } from './workspaces.ts'

const CHECK_DELAY_MS = 250

/** Undefined while the two are being run. */
function useComparison(original: readonly File[], redacted: readonly File[]): Comparison | undefined {
  const [answer, setAnswer] = useState<{ of: readonly File[]; comparison: Comparison | undefined }>()
  useEffect(() => {
    const check = async (): Promise<void> =>
      setAnswer({ of: redacted, comparison: await sharingQueries.call('reproduces', { original, redacted }) })
    const timer = setTimeout(() => attempt(check()), CHECK_DELAY_MS)
    return (): void => clearTimeout(timer)
  }, [original, redacted])
  return answer?.of === redacted ? answer.comparison : undefined
}

/** The lines that are new, each with the one above it. */
function changedLines(before: string, after: string): CodeLine[] {
  const [old, lines] = [new Set(before.split('\n')), after.split('\n')]
  return lines.flatMap((text, index): CodeLine | [] => {
    if (!old.has(text)) return { text, mark: 'changed' }
    return index + 1 < lines.length && !old.has(lines[index + 1]!) ? { text } : []
  })
}

export function RedactDialog(): ReactNode {
  const [original] = useState(currentSnapshot)
  const [typed, setTyped] = useState('')
  const [kept, setKept] = useState<readonly string[]>([])
  const words = useDeferredValue(typed)
  const { snapshot, replacements } = useMemo(
    () => redact(original, { words: words.split(',').flatMap((word) => word.trim() || []), kept }),
    [original, words, kept],
  )
  const comparison = useComparison(original.files, snapshot.files)
  const changed = snapshot.files
    .map(({ name, text }, index) => ({ name, lines: changedLines(original.files[index]!.text, text) }))
    .filter(({ lines }) => lines.length > 0)
  const isChanged = replacements.some(({ count }) => count > 0)

  function toggle(value: string): void {
    setKept(kept.includes(value) ? kept.filter((other) => other !== value) : [...kept, value])
  }

  function open(): void {
    closeDialog()
    openDerived({ ...snapshot, name: `${snapshot.name} (redacted)` })
    const action = { label: 'Copy its link', run: () => attempt(copyWithCare('link')) }
    notify({ tone: 'done', text: 'This is the redacted copy. The original is kept.', action })
  }

  return (
    <Dialog title="Redact" onClose={closeDialog}>
      <p>
        Each value gets one stand-in, in every file. Patchbay finds only what has a known shape, so read the result.
      </p>
      {replacements.length > 0 ? (
        <div className="sharing-list" role="group" aria-label="Replacements">
          {replacements.map((each) => (
            <Row key={each.value} replacement={each} isKept={kept.includes(each.value)} onToggle={toggle} />
          ))}
        </div>
      ) : (
        <p className="muted">No Secret data, credential, account or host was found.</p>
      )}
      <label className="dialog-row">
        Also replace these words
        <input
          className="field spacer"
          placeholder="acme, payments"
          spellCheck={false}
          data-autofocus
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </label>
      {changed.length > 0 && <FilesPreview files={changed} />}
      {isChanged && (
        <p className="banner" role="status" data-tone={comparison ? (comparison.isSame ? 'good' : 'wait') : 'plain'}>
          {comparison?.message ?? 'Checking whether it still reproduces…'}
        </p>
      )}
      <div className="dialog-row">
        <span className="muted spacer">This workspace stays as it is.</span>
        <button className="button primary" disabled={!isChanged || words !== typed} onClick={open}>
          Open as a new workspace
        </button>
      </div>
    </Dialog>
  )
}

interface RowProps {
  readonly replacement: Replacement
  readonly isKept: boolean
  readonly onToggle: (value: string) => void
}

function Row({ replacement: { kind, value, standIn, count }, isKept, onToggle }: RowProps): ReactNode {
  return (
    <label>
      <input type="checkbox" checked={!isKept} onChange={() => onToggle(value)} />
      <span className="muted replacement-kind">{KIND_WORDS[kind]}</span>
      <span className="symptom spacer">
        <code>{glimpse(kind, value)}</code> → <code>{standIn}</code>
      </span>
      <span className="muted replacement-count">{isKept ? 'kept' : counted(count, 'place')}</span>
    </label>
  )
}
