import { lazy, type ComponentType, type ReactNode } from 'react'
import { ResourcesPane } from '../resources/ResourcesPane.tsx'
import { retry, useRun } from '../state/run.ts'
import { selectPane, showSource, useSelection } from '../state/selection.ts'
import { Lazy } from '../ui/Lazy.tsx'
import { Tabs, type Tab } from '../ui/Tabs.tsx'
import { Standing } from './Standing.tsx'

interface Pane extends Tab {
  readonly label: string
  readonly Content: ComponentType
}

const PANES: readonly Pane[] = [
  { id: 'resources', label: 'Resources', Content: ResourcesPane },
  { id: 'terraform', label: 'Terraform', Content: lazy(() => import('../terraform/TerraformPane.tsx')) },
  { id: 'reconcile', label: 'Reconcile', Content: lazy(() => import('../reconcile/ReconcilePane.tsx')) },
  { id: 'graph', label: 'Graph', Content: lazy(() => import('../graph/GraphPane.tsx')) },
  { id: 'what-if', label: 'What if', Content: lazy(() => import('../what-if/WhatIfPane.tsx')) },
]

export function Results(): ReactNode {
  const selected = useSelection((state) => state.pane)
  const { id, label, Content } = PANES.find((pane) => pane.id === selected) ?? PANES[0]!
  const hasRun = useRun((state) => state.summary !== undefined)
  const stale = useRun((state) => state.stale)
  return (
    <section className="panel" aria-label="Results">
      <div className="bar results-bar">
        <h2 className="unseen">Results</h2>
        <Tabs label="Result panes" tabs={PANES} selected={id} panel="result-pane" onSelect={selectPane} />
        <span className="spacer" />
        {!stale && <Standing withVerdict={id !== 'reconcile'} />}
      </div>
      <Trouble />
      <div className="panel" id="result-pane" role="tabpanel" aria-label={label} data-stale={stale}>
        {hasRun ? (
          <Lazy key={id} what={`The ${label} pane`}>
            <Content />
          </Lazy>
        ) : (
          !stale && <p className="empty">Running…</p>
        )}
      </div>
    </section>
  )
}

function Trouble(): ReactNode {
  const { fault, stale, summary, diagnostics } = useRun()
  if (fault !== undefined) {
    return (
      <p className="banner" data-tone="bad" role="alert">
        {fault}{' '}
        <button className="button small" onClick={retry}>
          Try again
        </button>
      </p>
    )
  }
  if (!stale) return null
  const source = diagnostics.find(({ severity }) => severity === 'error')?.source
  return (
    <p className="banner" data-tone="wait" role="status">
      {summary ? 'Stale: the text has an error, so this is the last good result.' : 'No result: the text has an error.'}{' '}
      <button className="button small" onClick={() => showSource(source, true)}>
        Go to the error
      </button>
    </p>
  )
}
