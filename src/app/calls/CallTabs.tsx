import { useState, type ReactNode } from 'react'
import type { StepKind } from '../../trace/step.ts'
import { showSource, useSelection } from '../state/selection.ts'
import { SelectableCode } from '../ui/Code.tsx'
import { Tabs } from '../ui/Tabs.tsx'
import { useQuery } from '../worker/remote.ts'
import type { Part } from './queries.ts'
import { callQueries } from './remote.ts'
import { SupplyDialog } from './SupplyDialog.tsx'

const LABELS: Readonly<Record<Part | 'step', string>> = {
  step: 'Effect',
  request: 'Request',
  response: 'Response',
  rendered: 'Rendered text',
}

interface CallTabsProps {
  readonly step: number
  readonly kind: StepKind
  /** The facts that every step has. */
  readonly children: ReactNode
}

/** Beside a step within a function call: the call's request, its response and the text that its templates printed. */
export default function CallTabs({ step, kind, children }: CallTabsProps): ReactNode {
  const { parts = [], notRun, failedAt } = useQuery(callQueries, 'parts', step) ?? {}
  const chosen = useSelection((state) => state.stepTab)
  const [supplying, setSupplying] = useState(false)
  const wanted = chosen ?? (kind === 'template' && failedAt !== undefined ? 'rendered' : 'step')
  const part = parts.find((name) => name === wanted)
  const tabs = (['step', ...parts] as const).map((id) => ({ id, label: LABELS[id] }))
  return (
    <>
      <div className="bar slim">
        <Tabs
          label="Function call"
          tabs={tabs}
          selected={part ?? 'step'}
          panel="call-part"
          onSelect={(stepTab) => useSelection.setState({ stepTab })}
        />
        <span className="spacer" />
        {notRun && (
          <button className="button small primary" onClick={() => setSupplying(true)}>
            Supply its output…
          </button>
        )}
      </div>
      <div className="panel" id="call-part" role="tabpanel" aria-label={LABELS[part ?? 'step']}>
        {part === undefined ? children : <CallPart key={part} step={step} part={part} />}
      </div>
      {supplying && <SupplyDialog step={step} onClose={() => setSupplying(false)} />}
    </>
  )
}

function CallPart({ step, part }: { readonly step: number; readonly part: Part }): ReactNode {
  const lines = useQuery(callQueries, 'lines', { step, part }) ?? []
  const [selected, setSelected] = useState(-1)
  function select(index = -1): void {
    setSelected(index)
    if (part === 'rendered') showSource(lines[index]?.source)
  }
  return (
    <SelectableCode
      label={LABELS[part]}
      lines={lines}
      selected={selected}
      numbered={part === 'rendered' || undefined}
      onSelect={select}
    />
  )
}
