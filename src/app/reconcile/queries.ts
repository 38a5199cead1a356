import { gridOf, type GridPhase } from '../../explain/grid.ts'
import { rosterOf, type Member } from '../../explain/roster.ts'
import { typeOf } from '../../kube/object.ts'
import type { Session } from '../worker/session.ts'

export interface GridRow extends Pick<Member, 'id' | 'name' | 'depth'> {
  readonly kind: string
}

export interface Grid {
  readonly rows: readonly GridRow[]
  readonly phases: readonly GridPhase[]
}

export function grid({ run }: Session, _args: null): Grid {
  const rows = rosterOf(run).members.map(({ id, name, depth, objects, desired }) => {
    const composed = desired && run.timeline.history(desired).findLast(({ after }) => after !== undefined)?.after
    return { id, name, depth, kind: objects[0]?.kind ?? typeOf(composed ?? {}).kind }
  })
  return { rows, phases: gridOf(run) }
}
