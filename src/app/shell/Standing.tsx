import type { ReactNode } from 'react'
import type { Caveat } from '../../explain/caveats.ts'
import { counted } from '../../trace/wording.ts'
import { useRun } from '../state/run.ts'
import { selectPane } from '../state/selection.ts'
import { goToStep } from '../steps/navigation.ts'
import { VERDICT_TONES } from '../ui/Badge.tsx'

function wordsFor({ kind, count }: Caveat): string {
  return `${counted(count, kind === 'refused' ? 'write' : 'step')} ${kind.replace('-', ' ')}`
}

/** How the run ended, and what qualifies that. Each badge leads to its explanation. */
export function Standing({ withVerdict }: { readonly withVerdict: boolean }): ReactNode {
  const summary = useRun((state) => state.summary)
  const verdict = summary?.phases.at(-1)?.verdict
  if (summary === undefined || verdict === undefined) return null
  const isPartial = verdict === 'settled' && summary.caveats.some(({ kind }) => kind !== 'supplied')
  return (
    <>
      {summary.caveats.map((caveat) => (
        <button
          key={caveat.kind}
          className="badge"
          data-tone={caveat.kind === 'refused' ? 'bad' : 'note'}
          title="Go to the first"
          onClick={() => void goToStep(caveat.step)}
        >
          {wordsFor(caveat)}
        </button>
      ))}
      {withVerdict && !summary.isEmpty && (
        <button
          className="badge"
          data-tone={isPartial ? 'plain' : VERDICT_TONES[verdict]}
          title="See the rounds"
          onClick={() => selectPane('reconcile')}
        >
          {verdict}
        </button>
      )}
    </>
  )
}
