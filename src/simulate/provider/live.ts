import { nestedAttributes, type Attribute, type Attributes } from '../../catalog/attribute.ts'
import { isList, isMap, own, type DraftMap, type Value, type ValueMap } from '../../go/value.ts'

/** Whether no real object is without an argument once it is configured, so that a description may leave it out. */
export function isEssential({ name, required, forceNew }: Attribute): boolean {
  return name === 'region' || required === true || forceNew === true
}

/**
 * The cloud object behind a pasted status. A status shows no secret, and shows an absent block as an empty one, so the
 * arguments decide both.
 */
export function liveAttributes(attributes: Attributes, observed: ValueMap, values: ValueMap): ValueMap {
  const live: DraftMap = {}
  for (const [name, attribute] of attributes) {
    const [seen, wanted] = [own(observed, name) ?? undefined, own(values, name) ?? undefined]
    const fallback = attribute.sensitive || isEssential(attribute) ? wanted : undefined
    const value = seen === undefined ? fallback : liveBlock(attribute, seen, wanted)
    if (value !== undefined) live[name] = value
  }
  return live
}

function liveBlock({ type }: Attribute, seen: Value, wanted: Value | undefined): Value | undefined {
  const members = nestedAttributes(type)
  if (members === undefined || !isList(seen)) return seen
  const items = seen.filter(isMap).map((item, index) => {
    const given = isList(wanted) ? wanted[index] : undefined
    return liveAttributes(members, item, isMap(given) ? given : {})
  })
  return wanted === undefined && items.every((item) => Object.keys(item).length === 0) ? undefined : items
}
