import { edgesOf, type Edge } from '../../explain/graph.ts'
import { rosterOf, type Member } from '../../explain/roster.ts'
import { presentAt } from '../resources/present.ts'
import { rowOf, type ResourceRow } from '../resources/queries.ts'
import { stepOf, type Session } from '../worker/session.ts'
import { layOut, type Box, type Layout } from './layout.ts'

export interface Vertex extends Pick<Member, 'id' | 'name' | 'role'> {
  readonly kind: string
  readonly box: Box
}

export interface Shape extends Omit<Layout, 'nodes'> {
  readonly vertices: readonly Vertex[]
  readonly edges: readonly Edge[]
}

/** The graph of a whole run, so that nothing moves from step to step. An object that was only pasted needs an edge or a controller. */
export function shape({ run }: Session, _args: null): Shape {
  const roster = rosterOf(run)
  const edges = edgesOf(run)
  const joined = new Set(edges.flatMap(({ from, to }) => [from, to]))
  for (const step of run.trace.steps) if (step.kind === 'reconcile') joined.add(roster.at(step.subject)!.id)
  const members = roster.members.filter(({ id }) => joined.has(id))
  const { nodes, ...frames } = layOut(
    members.map(({ id }) => id),
    edges,
  )
  const vertices = members.map(({ id, name, role, objects, desired }): Vertex => {
    const kind =
      objects.at(-1)?.kind ?? (desired && run.timeline.history(desired).find(({ after }) => after)?.after?.kind)
    return { id, name, role, kind: typeof kind === 'string' ? kind : '', box: nodes.get(id)! }
  })
  return { vertices, edges, ...frames }
}

export type State = 'ready' | 'unready' | 'unsynced' | 'held' | 'deleting' | 'plain' | 'absent'

function stateOf({ existence, ready, synced }: ResourceRow): State {
  if (existence !== 'exists') return existence === 'deleting' ? 'deleting' : 'held'
  if (synced?.status === 'False') return 'unsynced'
  if (ready === undefined && synced === undefined) return 'plain'
  return ready?.status === 'True' ? 'ready' : 'unready'
}

/** The state of each resource that there is after a step, by id. */
export function states(session: Session, step: number): Map<string, State> {
  return new Map(presentAt(session.run, stepOf(session, step)).map((one) => [one.member.id, stateOf(rowOf(one))]))
}
