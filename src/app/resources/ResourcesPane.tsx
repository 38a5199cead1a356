import { lazy, useState, type ReactNode } from 'react'
import { spellPath } from '../../go/path.ts'
import { reportFault } from '../state/run.ts'
import { selectField, showSource, useSelection } from '../state/selection.ts'
import { Badge } from '../ui/Badge.tsx'
import { copyText } from '../ui/clipboard.ts'
import { SelectableCode } from '../ui/Code.tsx'
import { IconButton } from '../ui/Icon.tsx'
import { Later } from '../ui/Lazy.tsx'
import { remote, useQuery } from '../worker/remote.ts'
import type * as queries from './queries.ts'
import { Conditions, ResourceList } from './ResourceList.tsx'
import './resources.css'

const ResourceEvents = lazy(() => import('../scenario/ResourceEvents.tsx'))

const resourceQueries = remote<typeof queries>('resources')

export function ResourcesPane(): ReactNode {
  const step = useSelection((state) => state.step)
  const resource = useSelection((state) => state.resource)
  const view = useQuery(resourceQueries, 'resources', { step, resource })
  if (view === undefined) return null
  if (view.chosen === undefined) {
    return <p className="empty">No resources yet. Paste an XR or claim with its Composition, or a managed resource.</p>
  }
  return (
    <div className="master-detail">
      <ResourceList rows={view.rows} selected={view.chosen.id} badges={(row) => <Conditions row={row} />} />
      <Resource view={view.chosen} step={step} />
    </div>
  )
}

function Resource({ view, step }: { readonly view: queries.ResourceView; readonly step: number }): ReactNode {
  const { id, name, kind, objectName, store, ready, synced } = view
  const field = useSelection((state) => state.field)
  const [whole, setWhole] = useState(false)
  const lines = whole ? view.lines : view.lines.filter(({ routine }) => !routine)
  const selected =
    field?.store === store ? lines.findIndex(({ path }) => spellPath(path) === spellPath(field.path)) : -1
  const trouble = [synced, ready].find((condition) => condition?.status === 'False' && condition.message)

  function select(index: number | undefined): void {
    // The later lines of a long string are one field, which the arrow keys pass over.
    const line =
      index === undefined
        ? undefined
        : lines.find((next, at) => at >= index && (index !== selected + 1 || !next.continued))
    const path = line?.path
    useSelection.setState({ resource: id })
    selectField(path && { store, path })
    if (path === undefined) showSource(undefined)
    else resourceQueries.ask('source', { step, resource: id, path }).then(showSource, reportFault)
  }

  return (
    <div className="panel">
      <div className="bar wraps">
        <h3>{kind}</h3>
        <span className="muted clipped">{objectName}</span>
        {store === 'desired' && (
          <Badge tone="note" title="What the Composition has made of it so far. It is not what the cluster holds.">
            desired
          </Badge>
        )}
        <span className="spacer" />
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
        <Later what="The event menu">{view.ref && <ResourceEvents resource={id} />}</Later>
        <IconButton
          icon="copy"
          label="Copy YAML"
          onClick={() => void copyText(view.lines.map(({ text }) => `${text}\n`).join(''), 'YAML')}
        />
      </div>
      {trouble && (
        <p className="banner resource-trouble" data-tone={trouble === synced ? 'bad' : 'wait'} tabIndex={0}>
          Not {trouble.type}: {trouble.message}
        </p>
      )}
      <SelectableCode label={`${name} as YAML`} lines={lines} selected={selected} onSelect={select} />
    </div>
  )
}
