import type { ReactNode } from 'react'
import type { GridPhase } from '../../explain/grid.ts'
import { counted } from '../../trace/wording.ts'
import { ScenarioControls } from '../scenario/ScenarioControls.tsx'
import { Badge, VERDICT_TONES } from '../ui/Badge.tsx'
import { remote, useQuery } from '../worker/remote.ts'
import type * as queries from './queries.ts'
import './reconcile.css'
import { RoundTable } from './RoundTable.tsx'

const reconcileQueries = remote<typeof queries>('reconcile')

export default function ReconcilePane(): ReactNode {
  const grid = useQuery(reconcileQueries, 'grid', null)
  if (grid === undefined) return null
  if (grid.rows.length === 0) return <p className="empty">Nothing to reconcile yet.</p>
  return (
    <>
      <div className="reconcile-head">
        <ol className="verdicts" aria-label="Verdicts">
          {grid.phases.map((phase) => (
            <PhaseVerdict key={phase.step} phase={phase} named={grid.phases.length > 1} />
          ))}
        </ol>
        <ScenarioControls />
      </div>
      <RoundTable grid={grid} />
    </>
  )
}

function PhaseVerdict({ phase, named }: { readonly phase: GridPhase; readonly named: boolean }): ReactNode {
  const { title, verdict, message, columns } = phase
  return (
    <li>
      <Badge tone={VERDICT_TONES[verdict]}>{verdict}</Badge>
      <span>
        {named && <b>{title}: </b>}
        after {counted(columns.filter(({ round }) => round !== undefined).length, 'round')}.{' '}
        <span className="muted">{message}</span>
      </span>
    </li>
  )
}
