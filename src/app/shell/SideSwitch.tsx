import { useEffect, type ReactNode } from 'react'
import { useRun } from '../state/run.ts'
import { useSelection } from '../state/selection.ts'
import { Badge } from '../ui/Badge.tsx'

export type Side = 'source' | 'results'

interface SideSwitchProps {
  readonly side: Side
  readonly onSwitch: (side: Side) => void
}

/** On a narrow screen only one side shows at a time, and this chooses which. */
export function SideSwitch({ side, onSwitch }: SideSwitchProps): ReactNode {
  const problems = useRun((state) => state.diagnostics.filter(({ severity }) => severity !== 'info').length)
  const mark = useSelection((state) => state.mark)
  useEffect(() => {
    if (mark?.focus) onSwitch('source')
  }, [mark, onSwitch])
  return (
    <div className="side-switch">
      <button className="button quiet" aria-pressed={side === 'source'} onClick={() => onSwitch('source')}>
        Source and findings {problems > 0 && <Badge tone="bad">{problems}</Badge>}
      </button>
      <button className="button quiet" aria-pressed={side === 'results'} onClick={() => onSwitch('results')}>
        Results
      </button>
    </div>
  )
}
