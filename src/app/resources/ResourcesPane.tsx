import { lazy, useState, type ComponentProps, type ReactNode } from 'react'
import { useFiles } from '../state/files.ts'
import { makeFix } from '../state/propose.ts'
import { useRun } from '../state/run.ts'
import { useSelection } from '../state/selection.ts'
import { Badge } from '../ui/Badge.tsx'
import { Later, Lazy } from '../ui/Lazy.tsx'
import { Tabs } from '../ui/Tabs.tsx'
import { askAbout } from '../why/state.ts'
import { useQuery } from '../worker/remote.ts'
import { FieldDocument } from './FieldDocument.tsx'
import type * as queries from './queries.ts'
import { resourceQueries } from './remote.ts'
import { Conditions, ResourceList } from './ResourceList.tsx'
import './resources.css'

const ResourceEvents = lazy(() => import('../scenario/ResourceEvents.tsx'))
const StoreDocument = lazy(() => import('../stores/StoreDocument.tsx'))

const STORES = { object: 'Object', state: 'Terraform state', cloud: 'Cloud' }

export function ResourcesPane(): ReactNode {
  const step = useSelection((state) => state.step)
  const resource = useSelection((state) => state.resource)
  const view = useQuery(resourceQueries, 'resources', { step, resource })
  if (view === undefined) return null
  if (view.chosen === undefined) return <NoResources />
  return (
    <div className="master-detail">
      <ResourceList rows={view.rows} selected={view.chosen.id} badges={(row) => <Conditions row={row} brief />} />
      {'lines' in view.chosen ? (
        <Resource view={view.chosen} step={step} />
      ) : (
        <div className="panel">
          <Head kind={view.chosen.kind} name={view.chosen.name} />
          <p className="bar slim resource-stores muted">No resource manages this cloud object.</p>
          <div className="panel resource-store">
            <Store resource={view.chosen.id} store="cloud" />
          </div>
        </div>
      )}
    </div>
  )
}

function NoResources(): ReactNode {
  const { diagnostics, files, summary } = useRun()
  const isCurrent = useFiles((state) => state.files === files)
  const fix = diagnostics.find(({ code }) => code === 'composite-missing')?.fix
  if (summary?.isEmpty === false) return <p className="empty">No resources at this step.</p>
  return (
    <div className="empty no-resources">
      <p>No resources yet. Paste an XR or claim with its Composition, or a managed resource.</p>
      {fix && (
        <button className="button primary" onClick={() => isCurrent && makeFix(fix)}>
          {fix.title}
        </button>
      )}
    </div>
  )
}

function Head({
  kind,
  name,
  children,
}: {
  readonly kind: string
  readonly name: string
  readonly children?: ReactNode
}): ReactNode {
  return (
    <div className="bar resource-head">
      <h3 className="clipped" title={`${kind} ${name}`}>
        {kind} <span className="muted">{name}</span>
      </h3>
      {children}
    </div>
  )
}

function Store(props: ComponentProps<typeof StoreDocument>): ReactNode {
  return (
    <Lazy what="This document">
      <StoreDocument key={`${props.resource} ${props.store}`} {...props} />
    </Lazy>
  )
}

function Resource({ view, step }: { readonly view: queries.ResourceView; readonly step: number }): ReactNode {
  const { id, kind, objectName, store, ready, synced, hasStores, changed } = view
  const wanted = useSelection(({ field, tab }) => field?.store ?? tab)
  const shown = hasStores && (wanted === 'state' || wanted === 'cloud') ? wanted : 'object'
  const trouble = [synced, ready].find((condition) => condition?.status === 'False' && condition.message)
  const isAmiss =
    view.existence !== 'exists' || synced?.status === 'False' || ((ready ?? synced) ? ready?.status !== 'True' : false)
  const tabs = Object.entries(hasStores ? STORES : { object: STORES.object }).map(([tab, label]) => ({
    id: tab,
    label: (
      <>
        {label}
        {changed.some((each) => each === (tab === 'object' ? store : tab)) && (
          <span className="changed-dot" role="img" aria-label="changed" title="This step changed it" />
        )}
      </>
    ),
  }))
  const document =
    shown === 'object' ? <ObjectDocument view={view} step={step} /> : <Store resource={id} store={shown} />
  return (
    <div className="panel">
      <Head kind={kind} name={objectName}>
        {store === 'desired' && (
          <Badge tone="note" title="What the Composition has made of it so far. It is not what the cluster holds.">
            desired
          </Badge>
        )}
        {!isAmiss && <Conditions row={view} />}
        {isAmiss && (
          <button className="button small" onClick={() => askAbout(id)}>
            Why not {ready?.status === 'True' && synced?.status === 'False' ? 'Synced' : 'Ready'}?
          </button>
        )}
        <Later what="The event menu">{view.ref && <ResourceEvents resource={id} />}</Later>
      </Head>
      {trouble && (
        <p className="banner resource-trouble" data-tone={trouble === synced ? 'bad' : 'wait'} tabIndex={0}>
          Not {trouble.type}: {trouble.message}
        </p>
      )}
      <div className="bar slim resource-stores">
        <Tabs
          label="Stores"
          tabs={tabs}
          selected={shown}
          panel="resource-store"
          onSelect={(tab) => useSelection.setState({ tab, field: undefined })}
        />
      </div>
      <div className="panel resource-store" id="resource-store" role="tabpanel" aria-label={STORES[shown]}>
        {document}
      </div>
    </div>
  )
}

function ObjectDocument({ view, step }: { readonly view: queries.ResourceView; readonly step: number }): ReactNode {
  const { id, name, store } = view
  const [whole, setWhole] = useState(false)
  return (
    <FieldDocument
      label={`${name} as YAML`}
      resource={id}
      store={store}
      lines={whole ? view.lines : view.lines.filter(({ routine }) => !routine)}
      whole={view.lines}
      findSource={(path) => resourceQueries.ask('source', { step, resource: id, path })}
    >
      {view.lines.some(({ routine }) => routine) && (
        <button
          className="button small"
          aria-pressed={whole}
          title="Show the UID, owners, finalizers and the like"
          onClick={() => setWhole(!whole)}
        >
          All metadata
        </button>
      )}
    </FieldDocument>
  )
}
