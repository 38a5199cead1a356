import { effectsOf } from '../../explain/effects.ts'
import { factsAt } from '../../explain/why/provider.ts'
import { changes } from '../../go/diff.ts'
import { startsWith } from '../../go/path.ts'
import type { ValueMap } from '../../go/value.ts'
import { cloudTypeOf } from '../../simulate/cloud/models/index.ts'
import { masked, sensitivityOf } from '../../terraform/sensitive.ts'
import { isSamePlace, objectKey } from '../../trace/place.ts'
import type { Fidelity } from '../../trace/step.ts'
import type { Where } from '../resources/queries.ts'
import { diffLines, yamlLines, type FieldLine } from '../steps/shown.ts'
import type { CodeLine } from '../ui/Code.tsx'
import { stepOf, type Session } from '../worker/session.ts'
import { subjectAt } from './subject.ts'

export interface StoreView {
  /** Empty when there is no such document at the step. */
  readonly lines: readonly FieldLine[]
  readonly change: 'created' | 'changed' | 'deleted' | undefined
  /** The old and new values, for a document that the step changed. */
  readonly diff: readonly CodeLine[]
  readonly fidelity: Fidelity
}

/** A resource's Terraform state or cloud object after a step, with secrets masked. */
export async function document(
  session: Session,
  where: Where & { readonly store: 'state' | 'cloud' },
): Promise<StoreView> {
  const { run } = session
  const step = stepOf(session, where.step)
  const subject = subjectAt(session, step, where.resource)
  const [place, owner] = [subject[where.store], subject.present?.ref]
  const effect = (step.parent ? effectsOf(run, step) : []).find((other) =>
    place
      ? isSamePlace(other.place, place)
      : other.place.store === where.store && owner && objectKey(other.place.ref) === objectKey(owner),
  )
  const facts = place && (place.ref.apiVersion ? factsAt(run, place, 0) : await run.catalog.lookupType(place.ref.kind))
  const hide = (values: ValueMap | undefined): ValueMap | undefined =>
    values && facts ? masked(values, sensitivityOf(facts)) : values
  const values = hide(place && run.timeline.documentAt(place, run.timeline.after(step)))
  const change =
    effect && (effect.before === undefined ? 'created' : effect.after === undefined ? 'deleted' : 'changed')
  const changed = change === 'changed' ? changes(hide(effect?.before), values) : []
  const lines = (values ? yamlLines(values) : []).map((line): FieldLine =>
    changed.some(({ path }) => startsWith(line.path, path)) ? { ...line, mark: 'changed' } : line,
  )
  const fidelity = facts && (await cloudTypeOf(facts, [])).model ? 'modelled' : 'generic'
  return { lines, change, diff: diffLines(changed), fidelity }
}
