import { lazy, type ReactNode } from 'react'
import { useRun } from '../state/run.ts'
import { Inspector } from '../steps/Inspector.tsx'
import { Lazy } from '../ui/Lazy.tsx'
import { Tabs } from '../ui/Tabs.tsx'
import { useDetails } from './state.ts'

const TABS = [
  { id: 'step', label: 'Step', Content: Inspector },
  { id: 'why', label: 'Why', Content: lazy(() => import('./Why.tsx')) },
  { id: 'affects', label: 'Line affects', Content: lazy(() => import('./Affects.tsx')) },
]

/** The panel under the results: the selected step, the why of the selected field, or what the cursor's line affects. */
export function Details(): ReactNode {
  const wanted = useDetails((state) => state.tab)
  const stale = useRun((state) => state.stale)
  const { id: tab, label, Content } = TABS.find(({ id }) => id === wanted) ?? TABS[0]!
  return (
    <div className="panel">
      <div className="bar slim">
        <Tabs
          label="Details"
          tabs={TABS}
          selected={tab}
          panel="details"
          onSelect={(id) => useDetails.setState({ tab: id, before: undefined })}
        />
      </div>
      <div className="panel" id="details" role="tabpanel" aria-label={label} data-stale={stale}>
        <Lazy key={tab} what={`The ${label} panel`}>
          <Content />
        </Lazy>
      </div>
    </div>
  )
}
