import type { Run } from '../../explain/rule.ts'
import type { Moment } from '../../explain/timeline.ts'
import { stringAt } from '../../go/path.ts'
import { objectKey, placeKey, type Place } from '../../trace/place.ts'
import type { Present } from './present.ts'

// Which cloud object each resource stands for. This runs in the worker.

export interface CloudObjects {
  /** By the id of a `Member`. */
  readonly managed: ReadonlyMap<string, Place>
  /** By an id that can be selected as a `Member`'s is. */
  readonly unmanaged: ReadonlyMap<string, Place>
}

/** A resource stands for the object that its state names, and without a state for the last that it made. */
export function cloudObjectsAt({ timeline }: Run, present: readonly Present[], moment: Moment): CloudObjects {
  const live = timeline.worldAt(moment).flatMap(({ place, after }) => (place.store === 'cloud' && after ? place : []))
  const byOwner = new Map(live.map((place) => [objectKey(place.ref), place]))
  const byId = new Map(live.map((place) => [place.resource, place]))
  const byKey = new Map(live.map((place) => [placeKey(place), place]))
  const managed = new Map<string, Place>()
  for (const { member, ref } of present) {
    if (ref === undefined) continue
    const id = stringAt(timeline.documentAt({ store: 'state', ref }, moment), 'id')
    const own = byKey.get(placeKey({ store: 'cloud', ref, resource: id }))
    const place = own ?? byId.get(id) ?? byOwner.get(objectKey(ref))
    if (place !== undefined) managed.set(member.id, place)
  }
  const taken = new Set(managed.values())
  return {
    managed,
    unmanaged: new Map(live.filter((place) => !taken.has(place)).map((place) => [placeKey(place), place])),
  }
}
