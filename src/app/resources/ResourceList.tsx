import { memo, useEffect, useId, useRef, type KeyboardEvent, type ReactNode } from 'react'
import type { Condition } from '../../kube/conditions.ts'
import { Badge, type Tone } from '../ui/Badge.tsx'
import { keepInView } from '../ui/Code.tsx'
import { indexAfterKey } from '../ui/Tabs.tsx'
import type { ResourceRow } from './queries.ts'
import { selectResource } from './select.ts'

type Row = Pick<ResourceRow, 'id' | 'name' | 'kind' | 'depth'> & Partial<Pick<ResourceRow, 'role'>>

interface ResourceListProps<R extends Row> {
  readonly rows: readonly R[]
  readonly selected: string
  /** It may depend on the row alone. */
  readonly badges: (row: R) => ReactNode
}

/** The resources of a pane, from which one is chosen for all panes. */
export function ResourceList<R extends Row>({ rows, selected, badges }: ResourceListProps<R>): ReactNode {
  const id = useId()
  const list = useRef<HTMLUListElement>(null)
  const index = rows.findIndex((row) => row.id === selected)
  useEffect(() => keepInView(list.current!, list.current!.children[index]), [index])

  function move(event: KeyboardEvent): void {
    const next = indexAfterKey(event.key, index, rows.length, 'column')
    if (next === undefined) return
    event.preventDefault()
    selectResource(rows[next]!.id)
  }

  return (
    <ul
      ref={list}
      className="resource-list"
      role="listbox"
      tabIndex={0}
      aria-label="Resource"
      aria-activedescendant={`${id}${index}`}
      onKeyDown={move}
    >
      {rows.map((row, at) => (
        <Option key={row.id} id={`${id}${at}`} row={row} selected={at === index} badges={badges} />
      ))}
    </ul>
  )
}

interface OptionProps<R extends Row> extends Pick<ResourceListProps<R>, 'badges'> {
  readonly id: string
  readonly row: R
  readonly selected: boolean
}

function PlainOption<R extends Row>({ id, row, selected, badges }: OptionProps<R>): ReactNode {
  return (
    <li
      id={id}
      role="option"
      aria-selected={selected}
      style={{ paddingLeft: 12 + 12 * Math.min(row.depth, 4) }}
      onClick={() => selectResource(row.id)}
    >
      <span className="resource-name" title={`${row.kind} ${row.name}`}>
        <b className="clipped">{row.name}</b>{' '}
        <span className="muted clipped">
          {row.kind}
          {row.role === 'xr' && ' · XR'}
          {row.role === 'claim' && ' · claim'}
        </span>
      </span>
      <span className="resource-badges">{badges(row)}</span>
    </li>
  )
}

/** Each step brings new copies of all rows from the worker, and few of them differ. */
const Option = memo(PlainOption, (a, b) => JSON.stringify(a) === JSON.stringify(b)) as typeof PlainOption

function ConditionBadge({
  condition,
  otherwise,
}: {
  readonly condition: Condition | undefined
  readonly otherwise: Tone
}): ReactNode {
  if (condition === undefined) return null
  const { type, status, reason, message } = condition
  return (
    <Badge tone={status === 'True' ? 'good' : otherwise} title={message ? `${reason}: ${message}` : reason}>
      {status === 'True' ? type : `Not ${type}`}
    </Badge>
  )
}

/** A resource's Ready and Synced. In `brief`, only the one that most needs a look. */
export function Conditions({
  row: { existence, ready, synced },
  brief,
}: {
  readonly row: ResourceRow
  readonly brief?: boolean
}): ReactNode {
  if (existence !== 'exists') return <Badge tone="wait">{existence}</Badge>
  const isUnsynced = synced !== undefined && synced.status !== 'True'
  if (brief && ready?.status === 'True' && !isUnsynced) {
    const words = synced ? 'Ready and Synced' : 'Ready'
    return (
      <Badge tone="good" title={words}>
        <span aria-hidden="true">✓</span>
        <span className="unseen">Ready</span>
        {synced && <span className="unseen">Synced</span>}
      </Badge>
    )
  }
  return (
    <>
      {!(brief && isUnsynced) && <ConditionBadge condition={ready} otherwise="wait" />}
      {!(brief && !isUnsynced && ready) && <ConditionBadge condition={synced} otherwise="bad" />}
    </>
  )
}
