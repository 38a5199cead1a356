import { effectsOf } from '../../explain/effects.ts'
import { sourceOf } from '../../explain/origin.ts'
import { rosterOf, type Member } from '../../explain/roster.ts'
import { changes } from '../../go/diff.ts'
import { startsWith, type Path } from '../../go/path.ts'
import { conditionOf, type Condition } from '../../kube/conditions.ts'
import { isDeleting, nameOf, typeOf, withoutBookkeeping } from '../../kube/object.ts'
import { placeKey, type ObjectRef, type StoreName } from '../../trace/place.ts'
import type { SourceRange } from '../../trace/source.ts'
import type { Step } from '../../trace/step.ts'
import { yamlLines, type FieldLine } from '../steps/shown.ts'
import { stepOf, type Session } from '../worker/session.ts'
import { cloudObjectsAt } from './cloud-objects.ts'
import { chosenAmong, presentAt, type Present } from './present.ts'

export interface ResourceRow extends Pick<Member, 'id' | 'role' | 'name' | 'depth'> {
  readonly kind: string
  readonly existence: 'exists' | 'deleting' | 'not created' | 'unmanaged'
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
  /** Whether a provider has ever given it Terraform state or a cloud object. */
  readonly hasStores: boolean
  /** The stores in which the step changed it. */
  readonly changed: readonly StoreName[]
}

export interface Where {
  readonly step: number
  readonly resource: string | undefined
}

const ROUTINE_ANNOTATION = /^crossplane\.io\/external-create-(?:pending|succeeded)$/

const ROUTINE_METADATA = new Set<unknown>([
  'creationTimestamp',
  'finalizers',
  'generateName',
  'generation',
  'ownerReferences',
  'uid',
])

export function rowOf({ member: { id, role, name, depth }, stored, document }: Present): ResourceRow {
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
  const effects = step.parent ? effectsOf(run, step) : []
  const effect = effects.find((other) => placeKey(other.place) === placeKey(place))
  const changed = effect?.before === undefined ? [] : changes(effect.before, effect.after).map(({ path }) => path)
  const lines = yamlLines(withoutBookkeeping(document)).map((line): ResourceLine => {
    if (changed.some((path) => startsWith(line.path, path))) return { ...line, mark: 'changed', routine: false }
    const [top, field, key] = line.path
    return {
      ...line,
      routine: top === 'metadata' && (ROUTINE_METADATA.has(field) || ROUTINE_ANNOTATION.test(String(key))),
    }
  })
  const ref = place.store === 'cluster' ? place.ref : undefined
  return {
    ...rowOf(present),
    ref,
    objectName: nameOf(document),
    store: place.store,
    lines,
    hasStores: present.member.objects.some((each) => run.timeline.history({ store: 'config', ref: each }).length > 0),
    changed: effects
      .filter((other) => rosterOf(run).at(other.place) === present.member)
      .map((other) => other.place.store),
  }
}

export interface ResourcesView {
  /** The resources, and then the cloud objects that none of them stands for. */
  readonly rows: readonly ResourceRow[]
  /** Such a cloud object has no more than its row. */
  readonly chosen: ResourceView | ResourceRow | undefined
}

export function resources(session: Session, where: Where): ResourcesView {
  const { run } = session
  const step = stepOf(session, where.step)
  const present = presentAt(run, step)
  const strays = [...cloudObjectsAt(run, present, run.timeline.after(step)).unmanaged].map(
    ([id, place]): ResourceRow => {
      const [name, kind] = [place.resource ?? '', place.ref.kind]
      return { id, role: 'other', name, depth: 0, kind, existence: 'unmanaged', ready: undefined, synced: undefined }
    },
  )
  const [stray, chosen] = [strays.find(({ id }) => id === where.resource), chosenAmong(present, where.resource)]
  return {
    rows: [...present.map(rowOf), ...strays],
    chosen: stray ?? (chosen ? viewOf(session, step, chosen) : strays[0]),
  }
}

/** The user's text behind a field of a resource. */
export function source(session: Session, where: Where & { readonly path: Path }): SourceRange | undefined {
  const { run } = session
  const step = stepOf(session, where.step)
  const chosen = presentAt(run, step).find(({ member }) => member.id === where.resource)
  return chosen && sourceOf(run.timeline, chosen.place, where.path, run.timeline.after(step))
}
