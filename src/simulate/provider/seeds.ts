import type { Attribute } from '../../catalog/attribute.ts'
import { uidOf } from '../../compose/metadata.ts'
import { stringAt } from '../../go/path.ts'
import type { ValueMap } from '../../go/value.ts'
import { annotation, EXTERNAL_NAME } from '../../kube/object.ts'
import { objectKey } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import type { Held } from '../cloud/cloud.ts'
import { looksIssued } from '../cloud/models/conventions.ts'
import { isEssential, liveAttributes } from './live.ts'
import type { Pass } from './pass.ts'

interface Evidence {
  readonly values: ValueMap
  /** `status.atProvider` in Terraform's names, if there is one. */
  readonly observed: ValueMap | undefined
  readonly id: string
}

/**
 * When a resource is first seen, puts in the cloud the object that it evidently stands for: it is live, or it may not
 * create one, or its external name is an ID that only a cloud gives. Gives that object's ID.
 */
export function seedIfTakenToExist(pass: Pass, { values, observed, id }: Evidence, step: Recorder): string | undefined {
  const { cloud, seen, scenario } = pass.world
  const { type, facts } = pass.kind
  if (seen.has(uidOf(pass.object))) return undefined
  seen.add(uidOf(pass.object))
  const known = liveId(pass, observed) ?? id
  if (known === '' || cloud.issued.has(known)) return undefined
  if (cloud.find(type.schema.type, known, values.region) !== undefined) return known
  if (observed === undefined) {
    // A Scenario that lists objects of this type says which of them exist.
    if (scenario.cloud.some((seed) => seed.type === type.schema.type)) return undefined
    const name = annotation(pass.object, EXTERNAL_NAME) ?? ''
    if (pass.policy.allows('Create') && (facts.nameInitializer || !looksIssued(type, name))) return undefined
  }
  const seeding = step.begin('seed', `Take ${known} to exist`, { id: known, live: observed !== undefined })
  seeding.read(pass.place, pass.object, observed === undefined ? ['spec'] : ['status', 'atProvider'])
  const attributes = observed === undefined ? values : fromStatus(pass, observed, values)
  const sketch = observed === undefined && pass.policy.observeOnly ? values : undefined
  cloud.add({ type, id: known, alias: id, owner: pass.ref, attributes, sketch }, seeding)
  return known
}

/** The ID in a pasted status, which may name a real account. It counts unless the external name says otherwise. */
function liveId({ kind, object }: Pass, observed: ValueMap | undefined): string | undefined {
  const [id, name] = [stringAt(observed, 'id'), annotation(object, EXTERNAL_NAME) ?? '']
  return id && (id.includes(name) || !kind.facts.nameInitializer) ? id : undefined
}

/** Files an object that no resource manages under the one that has found it. */
export function importIfUnowned(pass: Pass, held: Held, values: ValueMap, parent: Recorder): void {
  const { place, sketch } = held
  const isOwned = place.ref.apiVersion !== '' && pass.world.store.get(place.ref) !== undefined
  const isOnlyWatched = sketch !== undefined && objectKey(place.ref) !== objectKey(pass.ref)
  if (isOwned && !(isOnlyWatched && pass.policy.allows('Create'))) return
  const step = parent.begin('seed', `Import ${held.id}`, { id: held.id, live: true })
  const attributes =
    sketch === undefined ? held.attributes : { ...argumentsWhere(pass, values, isEssential), ...sketch }
  pass.world.cloud.handOver(held, pass.ref, attributes, step)
}

function argumentsWhere({ kind }: Pass, values: ValueMap, keeps: (attribute: Attribute) => boolean): ValueMap {
  const { attributes } = kind.facts.schema
  return Object.fromEntries(
    Object.entries(values).filter(([name]) => attributes.has(name) && keeps(attributes.get(name)!)),
  )
}

function fromStatus(pass: Pass, observed: ValueMap, values: ValueMap): ValueMap {
  const { atProvider, schema } = pass.kind.facts
  const shown = new Set([...atProvider.values()].map(({ tfName }) => tfName))
  const unshown = argumentsWhere(pass, values, ({ name }) => !shown.has(name))
  return { ...unshown, ...liveAttributes(schema.attributes, observed, values) }
}
