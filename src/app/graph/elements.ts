import { MarkerType, type Edge as FlowEdge, type Node } from '@xyflow/react'
import type { EdgeKind } from '../../explain/graph.ts'
import type { Box } from './layout.ts'
import type { Shape, State } from './queries.ts'
import type { ResourceData } from './ResourceNode.tsx'

// A graph as React Flow takes it.

const ARROWS: Readonly<Partial<Record<EdgeKind, string>>> = {
  reference: 'var(--note)',
  status: 'var(--accent)',
  sequence: 'var(--wait)',
}

/** An edge between an XR and a resource that spans more than this passes under other resources, and is kept faint. */
const LONG_EDGE = 350

function placed(id: string, { x, y, width, height }: Box): Node {
  return { id, position: { x, y }, width, height, measured: { width, height }, data: {} }
}

export function nodesOf(
  { vertices, frames }: Shape,
  states: ReadonlyMap<string, State> | undefined,
  chosen: string | undefined,
): Node[] {
  return [
    ...[...frames].map(([id, box]) => ({ ...placed(id, box), type: 'frame' })),
    ...vertices.map((vertex, index) => {
      const { id, box } = vertex
      const data: ResourceData = {
        vertex,
        state: states?.get(id) ?? 'absent',
        chosen: id === chosen,
        tabStop: chosen === undefined ? index === 0 : id === chosen,
      }
      return { ...placed(id, box), type: 'resource', data }
    }),
  ]
}

/** The chosen resource's edges stand out. */
export function edgesOf({ edges, vertices, frames, frameOf }: Shape, chosen: string | undefined): FlowEdge[] {
  const owners = new Map(edges.filter(({ kind }) => kind === 'owns').map(({ from, to }) => [to, from]))
  const lefts = new Map([...frames, ...vertices.map(({ id, box }) => [id, box] as const)].map(([id, { x }]) => [id, x]))
  const drawn = new Map<string, FlowEdge>()
  for (const { kind, from, to } of edges) {
    const [source, target] = [frameOf.get(from) ?? from, frameOf.get(to) ?? to]
    const id = JSON.stringify([kind, source, target])
    const isOwn = from === chosen || to === chosen
    if (drawn.has(id) && !isOwn) continue
    const isBack = owners.get(from) === to
    const isLong = Math.abs(lefts.get(target)! - lefts.get(source)!) > LONG_EDGE
    const isFaint = chosen !== undefined || (isLong && (kind === 'owns' || isBack))
    const color = ARROWS[kind]
    drawn.set(id, {
      id,
      source,
      target,
      sourceHandle: isBack ? 'back-out' : 'out',
      targetHandle: isBack ? 'back-in' : 'in',
      className: `graph-${kind} ${isOwn ? 'graph-near' : isFaint ? 'graph-far' : ''}`,
      markerEnd: color && { type: MarkerType.ArrowClosed, color, markerUnits: 'userSpaceOnUse', width: 22, height: 22 },
      // The caption says the same in words.
      domAttributes: { 'aria-hidden': true },
    })
  }
  return [...drawn.values()]
}
