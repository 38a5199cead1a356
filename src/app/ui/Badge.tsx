import type { ReactNode } from 'react'
import type { Severity } from '../../trace/diagnostic.ts'
import type { Verdict } from '../../trace/kinds/cluster.ts'
import type { Fidelity, Outcome } from '../../trace/step.ts'

export type Tone = 'good' | 'wait' | 'bad' | 'note' | 'plain'

export const OUTCOME_TONES: Readonly<Record<Outcome, Tone>> = {
  applied: 'good',
  waiting: 'wait',
  skipped: 'plain',
  failed: 'bad',
  'not-run': 'note',
}

export const VERDICT_TONES: Readonly<Record<Verdict, Tone>> = {
  settled: 'good',
  failing: 'bad',
  looping: 'bad',
  unsettled: 'wait',
}

export const SEVERITY_TONES: Readonly<Record<Severity, Tone>> = { error: 'bad', warning: 'wait', info: 'note' }

const FIDELITY_MEANINGS: Readonly<Record<Fidelity, string>> = {
  exact: 'Held to the real program’s output.',
  modelled: 'From Patchbay’s model of this service. IDs are made up, and the real one may differ.',
  generic: 'From the schema alone: the cloud echoes what it is sent, and IDs are made up.',
  supplied: 'Taken from output that was pasted, not computed here.',
  'not-run': 'Patchbay cannot run this, so its effects are missing.',
}

interface BadgeProps {
  readonly tone: Tone
  readonly title?: string | undefined
  readonly children: ReactNode
}

export function Badge({ tone, title, children }: BadgeProps): ReactNode {
  return (
    <span className="badge" data-tone={tone} title={title}>
      {children}
    </span>
  )
}

/** Says how sure we are of a part of the result. */
export function FidelityBadge({ fidelity }: { readonly fidelity: Fidelity }): ReactNode {
  return (
    <Badge tone={fidelity === 'exact' ? 'plain' : 'note'} title={FIDELITY_MEANINGS[fidelity]}>
      {fidelity.replace('-', ' ')}
    </Badge>
  )
}
