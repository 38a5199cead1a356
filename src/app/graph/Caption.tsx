import type { ReactNode } from 'react'
import type { EdgeKind } from '../../explain/graph.ts'
import { listNames } from '../../trace/wording.ts'
import { selectResource } from '../resources/select.ts'
import { selectPane } from '../state/selection.ts'
import { askAbout } from '../why/state.ts'
import type { Shape, Vertex } from './queries.ts'

const WORDS: Readonly<Record<EdgeKind, { readonly from: string; readonly to: string }>> = {
  reference: { from: 'refers to', to: 'is referred to by' },
  status: { from: 'reads from', to: 'feeds' },
  sequence: { from: 'comes after', to: 'comes before' },
  owns: { from: 'owned by', to: 'owns' },
}

const MOST_NAMED = 5

/** The chosen resource's edges in words. Each leads to the resource at its other end. */
export function Caption({
  shape: { edges, vertices },
  vertex: { id, name },
}: {
  readonly shape: Shape
  readonly vertex: Vertex
}): ReactNode {
  const names = new Map(vertices.map((vertex) => [vertex.id, vertex.name]))
  const groups = Object.entries(WORDS).flatMap(([kind, words]) =>
    (['from', 'to'] as const).map((end) => ({
      words: words[end],
      others: edges
        .filter((edge) => edge.kind === kind && edge[end === 'from' ? 'to' : 'from'] === id)
        .map((edge) => ({ other: edge[end], fields: edge.fields })),
    })),
  )
  return (
    <div className="graph-caption" role="group" aria-label={`Edges of ${name}`}>
      <p>
        <b>{name}</b>
        {groups.map(
          ({ words, others }) =>
            others.length > 0 && (
              <span key={words}>
                <span className="muted"> · {words} </span>
                {others.slice(0, MOST_NAMED).map(({ other, fields }, index) => (
                  <span key={other}>
                    {index > 0 && ', '}
                    <button className="link" onClick={() => selectResource(other)}>
                      {names.get(other)}
                    </button>
                    {fields.length > 0 && <code className="muted"> ({listNames(fields, 'and', 3)})</code>}
                  </span>
                ))}
                {others.length > MOST_NAMED && ` and ${others.length - MOST_NAMED} more`}
              </span>
            ),
        )}
      </p>
      <button className="button small" onClick={() => askAbout(id)}>
        Why?
      </button>
      <button className="button small" onClick={() => selectPane('resources')}>
        Open
      </button>
    </div>
  )
}
