import { ReactFlow, ReactFlowProvider, useReactFlow, useViewportStore } from '@xyflow/react'
import '@xyflow/react/dist/base.css'
import { useEffect, useEffectEvent, useMemo, useRef, type KeyboardEvent, type ReactNode } from 'react'
import { selectResource } from '../resources/select.ts'
import { selectPane, useSelection } from '../state/selection.ts'
import { indexAfterKey } from '../ui/Tabs.tsx'
import { remote, useQuery } from '../worker/remote.ts'
import { Caption } from './Caption.tsx'
import { edgesOf, nodesOf } from './elements.ts'
import './graph.css'
import type * as queries from './queries.ts'
import { Ports, ResourceNode } from './ResourceNode.tsx'

const graphQueries = remote<typeof queries>('graph')

const NODE_TYPES = { resource: ResourceNode, frame: Ports }
const LEGEND = ['owns', 'reference', 'status', 'sequence']
const FIT = { padding: '14px', maxZoom: 1 } as const
/** Below this, names cannot be read. */
const READABLE_ZOOM = 0.6

export default function GraphPane(): ReactNode {
  const shape = useQuery(graphQueries, 'shape', null)
  if (shape === undefined) return null
  if (shape.vertices.length === 0) return <p className="empty">No claims, XRs or managed resources to draw.</p>
  return (
    <ReactFlowProvider>
      <Graph shape={shape} />
    </ReactFlowProvider>
  )
}

function Graph({ shape }: { readonly shape: queries.Shape }): ReactNode {
  const step = useSelection((state) => state.step)
  const resource = useSelection((state) => state.resource)
  const states = useQuery(graphQueries, 'states', step)
  const { vertices } = shape
  const index = vertices.findIndex(({ id }) => id === resource)
  const chosen = vertices[index]
  const nodes = useMemo(() => nodesOf(shape, states, chosen?.id), [shape, states, chosen])
  const edges = useMemo(() => edgesOf(shape, chosen?.id), [shape, chosen])
  const flow = useReactFlow()
  const canvas = useRef<HTMLDivElement>(null)
  const width = useViewportStore((state) => state.width)
  const outline = JSON.stringify(vertices.map(({ box }) => box))
  useEffect(() => void flow.fitView(FIT), [flow, outline, width])

  /** Brings a resource into view, unless it is there and, where `readable`, large enough. */
  function reveal({ box }: queries.Vertex, readable: boolean): void {
    const { x, y, zoom } = flow.getViewport()
    const { clientWidth, clientHeight } = canvas.current!
    const [left, top] = [x + box.x * zoom, y + box.y * zoom]
    const isInside =
      left >= 0 && top >= 0 && left + box.width * zoom <= clientWidth && top + box.height * zoom <= clientHeight
    const wanted = readable && zoom < READABLE_ZOOM ? 1 : zoom
    if (!isInside || wanted !== zoom)
      void flow.setCenter(box.x + box.width / 2, box.y + box.height / 2, { zoom: wanted })
  }
  const revealChosen = useEffectEvent(() => chosen && reveal(chosen, false))
  useEffect(() => revealChosen(), [resource])

  function press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return
    const next = indexAfterKey(event.key, index, vertices.length, 'column')
    if (next !== undefined) {
      selectResource(vertices[next]!.id)
      reveal(vertices[next]!, true)
      canvas.current!.querySelectorAll<HTMLElement>('.graph-node')[next]?.focus({ preventScroll: true })
    } else if (event.key === 'Enter' && chosen) selectPane('resources')
    else if (event.key === '+' || event.key === '=') void flow.zoomIn()
    else if (event.key === '-') void flow.zoomOut()
    else if (event.key === '0') void flow.fitView(FIT)
    else return
    event.preventDefault()
  }

  return (
    <>
      <div className="bar wraps">
        <ul className="graph-legend" aria-label="Kinds of edge">
          {LEGEND.filter((kind) => shape.edges.some((edge) => edge.kind === kind)).map((kind) => (
            <li key={kind} className={`graph-${kind}`}>
              <svg width="22" height="8" aria-hidden="true">
                <path d="M0 4h22" />
              </svg>
              {kind}
            </li>
          ))}
        </ul>
        <span className="spacer" />
        <button className="button small" aria-label="Zoom out" title="Zoom out (-)" onClick={() => void flow.zoomOut()}>
          −
        </button>
        <button className="button small" aria-label="Zoom in" title="Zoom in (+)" onClick={() => void flow.zoomIn()}>
          +
        </button>
        <button className="button small" title="Show all (0)" onClick={() => void flow.fitView(FIT)}>
          Fit
        </button>
      </div>
      <div className="graph" ref={canvas} onKeyDown={press}>
        <ReactFlow
          aria-label="Graph of resources. The up and down arrows choose one, and Enter opens it."
          nodes={nodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          minZoom={0.05}
          maxZoom={1.5}
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          disableKeyboardA11y
          zoomOnDoubleClick={false}
          onNodeDoubleClick={(_, { type }) => type === 'resource' && selectPane('resources')}
          // React Flow listens for these on the whole page, and would take them from the editor.
          panActivationKeyCode={null}
          deleteKeyCode={null}
          selectionKeyCode={null}
          multiSelectionKeyCode={null}
          zoomActivationKeyCode={null}
        />
      </div>
      {chosen ? (
        <Caption shape={shape} vertex={chosen} />
      ) : (
        <p className="graph-caption muted">Choose a resource to see what it depends on.</p>
      )}
    </>
  )
}
