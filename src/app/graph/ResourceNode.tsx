import { Handle, Position, type Node, type NodeProps } from '@xyflow/react'
import { memo, type ReactNode } from 'react'
import { selectResource } from '../resources/select.ts'
import type { Tone } from '../ui/Badge.tsx'
import type { State, Vertex } from './queries.ts'

/** Each state has a sign and a word as well as a colour. */
const STATES: Readonly<Record<State, { readonly sign: string; readonly word: string; readonly tone: Tone }>> = {
  ready: { sign: '✓', word: 'Ready', tone: 'good' },
  unready: { sign: '◐', word: 'Not Ready', tone: 'wait' },
  unsynced: { sign: '✕', word: 'Not Synced', tone: 'bad' },
  held: { sign: '‖', word: 'not created', tone: 'wait' },
  deleting: { sign: '−', word: 'deleting', tone: 'wait' },
  plain: { sign: '•', word: 'exists', tone: 'plain' },
  absent: { sign: '○', word: 'absent', tone: 'plain' },
}

const ROLES: Readonly<Partial<Record<Vertex['role'], string>>> = { xr: 'XR', claim: 'claim' }

export type ResourceData = {
  readonly vertex: Vertex
  readonly state: State
  readonly chosen: boolean
  readonly tabStop: boolean
}

/** Values come in on the left and leave on the right. Status that returns to an XR has its own pair, lower down. */
export function Ports(): ReactNode {
  return (
    <>
      <Handle id="in" type="target" position={Position.Left} isConnectable={false} />
      <Handle id="out" type="source" position={Position.Right} isConnectable={false} />
      <Handle id="back-in" className="graph-back" type="target" position={Position.Right} isConnectable={false} />
      <Handle id="back-out" className="graph-back" type="source" position={Position.Left} isConnectable={false} />
    </>
  )
}

export const ResourceNode = memo(function ResourceNode({
  data: { vertex, state, chosen, tabStop },
}: NodeProps<Node<ResourceData>>): ReactNode {
  const { id, name, kind, role } = vertex
  const { sign, word, tone } = STATES[state]
  return (
    <>
      <button
        className="graph-node"
        data-resource={id}
        data-tone={tone}
        data-state={state}
        aria-pressed={chosen}
        tabIndex={tabStop ? 0 : -1}
        title={`${kind} ${name}`}
        onClick={() => selectResource(id)}
      >
        <span>
          <b className="clipped">{name}</b> {ROLES[role] && <span className="muted">{ROLES[role]}</span>}
        </span>{' '}
        <span>
          <span className="muted clipped">{kind}</span>{' '}
          <span className="graph-state">
            <span aria-hidden="true">{sign} </span>
            {word}
          </span>
        </span>
      </button>
      <Ports />
    </>
  )
})
