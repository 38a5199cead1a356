import { effectsOf } from '../../explain/effects.ts'
import { sourceOf } from '../../explain/origin.ts'
import type { Member } from '../../explain/roster.ts'
import { changes } from '../../go/diff.ts'
import { startsWith, type Path } from '../../go/path.ts'
import { conditionOf, type Condition } from '../../kube/conditions.ts'
import { isDeleting, nameOf, typeOf, withoutBookkeeping } from '../../kube/object.ts'
import { placeKey, type ObjectRef, type StoreName } from '../../trace/place.ts'
import type { SourceRange } from '../../trace/source.ts'
import type { Step } from '../../trace/step.ts'
import { yamlLines, type FieldLine } from '../steps/shown.ts'
import { stepOf, type Session } from '../worker/session.ts'
import { chosenAmong, presentAt, type Present } from './present.ts'

export interface ResourceRow extends Pick<Member, 'id' | 'role' | 'name' | 'depth'> {
  readonly kind: string
  readonly existence: 'exists' | 'deleting' | 'not created'
  readonly ready: Condition | undefined
  readonly synced: Condition | undefined
}

export interface ResourceLine extends FieldLine {
  /** Metadata that controllers keep for themselves. It is folded away unless the step changed it. */
  readonly routine: boolean
}

export interface ResourceView extends ResourceRow {
  /** Undefined until it is in the cluster. */
  readonly ref: ObjectRef | undefined
  readonly objectName: string
  readonly store: StoreName
  readonly lines: readonly ResourceLine[]
}

export interface Where {
  readonly step: number
  readonly resource: string | undefined
}

const ROUTINE_METADATA = new Set<unknown>([
  'creationTimestamp',
  'finalizers',
  'generateName',
  'generation',
  'ownerReferences',
  'uid',
])

function rowOf({ member: { id, role, name, depth }, stored, document }: Present): ResourceRow {
  return {
    id,
    role,
    name,
    depth,
    kind: typeOf(document).kind,
    existence: stored === undefined ? 'not created' : isDeleting(stored) ? 'deleting' : 'exists',
    ready: conditionOf(stored, 'Ready'),
    synced: conditionOf(stored, 'Synced'),
  }
}

function viewOf({ run }: Session, step: Step, present: Present): ResourceView {
  const { place, document } = present
  const effect = step.parent && effectsOf(run, step).find((other) => placeKey(other.place) === placeKey(place))
  const changed = effect?.before === undefined ? [] : changes(effect.before, effect.after).map(({ path }) => path)
  const lines = yamlLines(withoutBookkeeping(document)).map((line): ResourceLine => {
    if (changed.some((path) => startsWith(line.path, path))) return { ...line, mark: 'changed', routine: false }
    return { ...line, routine: line.path[0] === 'metadata' && ROUTINE_METADATA.has(line.path[1]) }
  })
  const ref = place.store === 'cluster' ? place.ref : undefined
  return { ...rowOf(present), ref, objectName: nameOf(document), store: place.store, lines }
}

export function resources(session: Session, where: Where): { rows: ResourceRow[]; chosen: ResourceView | undefined } {
  const step = stepOf(session, where.step)
  const present = presentAt(session.run, step)
  const chosen = chosenAmong(present, where.resource)
  return { rows: present.map(rowOf), chosen: chosen && viewOf(session, step, chosen) }
}

/** The user's text behind a field of a resource. */
export function source(session: Session, where: Where & { readonly path: Path }): SourceRange | undefined {
  const { run } = session
  const step = stepOf(session, where.step)
  const chosen = chosenAmong(presentAt(run, step), where.resource)
  return chosen && sourceOf(run.timeline, chosen.place, where.path, run.timeline.after(step))
}
