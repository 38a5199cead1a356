import dagre from '@dagrejs/dagre'
import type { Edge } from '../../explain/graph.ts'
import { groupBy } from '../../go/group-by.ts'

// Where each resource stands. This runs in the worker.

export interface Box {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
}

export interface Layout {
  /** By the id of a `Member`. */
  readonly nodes: ReadonlyMap<string, Box>
  /** Frames around many resources that stand alike. An edge of one of them ends at its frame. */
  readonly frames: ReadonlyMap<string, Box>
  readonly frameOf: ReadonlyMap<string, string>
}

const NODE = { width: 176, height: 46 }
const GAP = 10
const RANK_GAP = 56
/** A drawing taller than this is refolded to about the shape of the pane. */
const TALLEST = 1500
const ASPECT = 1.8
/** More resources than this with the same neighbours are packed into a grid. */
const LONGEST_COLUMN = 6

/** The edges that decide what stands left of what. Status that goes back up to an XR does not, nor does an owner where a sibling does. */
function ranking(edges: readonly Edge[]): Edge[] {
  const owners = new Map(edges.filter(({ kind }) => kind === 'owns').map(({ from, to }) => [to, from]))
  const forward = edges.filter(({ kind, from, to }) => kind === 'owns' || owners.get(from) !== to)
  const placed = new Set(forward.filter(({ from, to }) => owners.get(from) === owners.get(to)).map(({ to }) => to))
  return forward.filter(({ kind, to }) => kind !== 'owns' || !placed.has(to))
}

function gridOf(count: number): { readonly columns: number; readonly width: number; readonly height: number } {
  const columns = Math.ceil(Math.sqrt(count / 3))
  const height = Math.ceil(count / columns) * (NODE.height + GAP) + GAP
  return { columns, width: columns * (NODE.width + GAP) + GAP, height }
}

type Unit = readonly [id: string, box: Box]

/** Cuts a tall drawing into strips that stand side by side. Its first rank stays at the left of them all. */
function inStrips(units: readonly Unit[]): readonly Unit[] {
  const furthest = (reach: (box: Box) => number): number => Math.max(...units.map(([, box]) => reach(box)))
  const [width, height] = [furthest((box) => box.x + box.width), furthest((box) => box.y + box.height)]
  const count = height < TALLEST ? 1 : Math.round(Math.sqrt((ASPECT * height) / width))
  if (count < 2) return units
  const isAlone = units.filter(([, { x }]) => x < NODE.width).length <= LONGEST_COLUMN
  const [stripWidth, stripHeight] = [width + RANK_GAP - (isAlone ? NODE.width + RANK_GAP : 0), height / count]
  let stacked = 0
  return units.map(([id, box]) => {
    if (isAlone && box.x < NODE.width) return [id, { ...box, y: (stacked += box.height + GAP) - box.height }]
    const strip = Math.floor((box.y + box.height / 2) / stripHeight)
    return [id, { ...box, x: box.x + strip * stripWidth, y: box.y - strip * stripHeight }]
  })
}

export function layOut(ids: readonly string[], edges: readonly Edge[]): Layout {
  const [into, outOf] = [groupBy(edges, ({ to }) => to), groupBy(edges, ({ from }) => from)]
  const neighbours = (id: string): string =>
    JSON.stringify([
      into
        .get(id)
        ?.map(({ kind, from }) => kind + from)
        .sort(),
      outOf
        .get(id)
        ?.map(({ kind, to }) => kind + to)
        .sort(),
    ])
  const groups = [...groupBy(ids, neighbours).values()].filter(({ length }) => length > LONGEST_COLUMN)
  const crowds = new Map(groups.map((members) => [`frame ${members[0]}`, members]))
  const frameOf = new Map([...crowds].flatMap(([frame, members]) => members.map((id) => [id, frame] as const)))
  // dagre keeps nodes in a plain object, so it is given no name that a user chose.
  const units = new Map([...new Set(ids.map((id) => frameOf.get(id) ?? id))].map((id, index) => [id, `n${index}`]))
  const graph = new dagre.graphlib.Graph()
  graph.setGraph({ rankdir: 'LR', nodesep: 14, edgesep: 4, ranksep: RANK_GAP })
  for (const [id, name] of units) graph.setNode(name, { ...(crowds.has(id) ? gridOf(crowds.get(id)!.length) : NODE) })
  for (const { from, to } of ranking(edges))
    graph.setEdge(units.get(frameOf.get(from) ?? from)!, units.get(frameOf.get(to) ?? to)!, {})
  dagre.layout(graph)

  const [nodes, frames] = [new Map<string, Box>(), new Map<string, Box>()]
  const boxes = [...units].map(([id, name]): Unit => {
    const { x, y, width, height } = graph.node(name) as Box
    return [id, { x: x - width / 2, y: y - height / 2, width, height }]
  })
  for (const [id, box] of inStrips(boxes)) {
    const members = crowds.get(id)
    ;(members ? frames : nodes).set(id, box)
    const { columns } = gridOf(members?.length ?? 1)
    for (const [index, member] of members?.entries() ?? []) {
      const [column, row] = [index % columns, Math.floor(index / columns)]
      nodes.set(member, {
        x: box.x + GAP + column * (NODE.width + GAP),
        y: box.y + GAP + row * (NODE.height + GAP),
        ...NODE,
      })
    }
  }
  return { nodes, frames, frameOf }
}
