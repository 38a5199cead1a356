import {
  nestedAttributes,
  type Attribute,
  type Attributes,
  type AttributeType,
} from '../../../src/catalog/attribute.ts'
import type { Level } from '../terraform/levels.ts'
import { isArgument } from '../terraform/details.ts'
import { UNKNOWN, type Datum, type DatumMap } from './msgpack.ts'

/** Which of two different made-up values. */
export type Pick = 0 | 1

/** Arguments that providers parse even while planning. */
const STRINGS: Readonly<Record<string, readonly [string, string]>> = { region: ['us-east-1', 'us-west-2'] }

/** An attribute with the strings that the provider accepts for it, where it has a fixed list. */
export interface Sampled extends Attribute {
  readonly choices?: readonly string[]
}

export function sampleOf({ name, type, choices }: Sampled, pick: Pick): Datum {
  function of(each: AttributeType): Datum {
    if (each.kind === 'string') return choices?.[pick] ?? (STRINGS[name] ?? ['one', 'two'])[pick]
    if (each.kind === 'number') return pick + 1
    if (each.kind === 'bool') return pick === 1
    if (each.kind === 'object') return leastObject(each.attributes, pick)
    if (!('of' in each)) return null
    return each.kind === 'map' ? { key: of(each.of) } : [of(each.of)]
  }
  return of(type)
}

/** The required members, or else one other, as the SDK hands a provider `nil` for an object with none. */
function leastObject(attributes: Attributes, pick: Pick): DatumMap {
  const members = [...attributes.values()].filter(isArgument)
  const required = members.filter((member) => member.required)
  const plain = members.find((member) => nestedAttributes(member.type) === undefined)
  return samplesOf(required.length > 0 || plain === undefined ? required : [plain], pick)
}

export function samplesOf(attributes: readonly Attribute[], pick: Pick): DatumMap {
  return Object.fromEntries(attributes.map((attribute) => [attribute.name, sampleOf(attribute, pick)]))
}

/** What surrounds the members under study: what is required, nothing, what is required as unknowns, or everything. */
export const FILLINGS = ['required', 'none', 'unknown', 'all'] as const
export type Filling = (typeof FILLINGS)[number]

/** A resource with one item in each block that leads to the level, where it holds `members`. */
export function resourceWith(level: Level, members: DatumMap, filling: Filling): DatumMap {
  const around = level.arguments.filter((each) => filling === 'all' || (filling !== 'none' && each.required))
  const filled = around.map((each) => [each.name, filling === 'unknown' && !each.block ? UNKNOWN : sampleOf(each, 0)])
  const object = { ...(Object.fromEntries(filled) as DatumMap), ...members }
  if (level.parent === undefined) return object
  const { level: outer, attribute } = level.parent
  return resourceWith(outer, { [attribute.name]: holding(attribute.type, object) }, filling)
}

/** The same as a state, which holds no unknowns. */
export function priorWith(level: Level, members: DatumMap, filling: Filling): DatumMap {
  return resourceWith(level, members, filling === 'unknown' ? 'required' : filling)
}

export function holding(type: AttributeType, object: DatumMap): Datum {
  if (!('of' in type)) return object
  return type.kind === 'map' ? { key: holding(type.of, object) } : [holding(type.of, object)]
}

/** The inverse of `resourceWith`. Undefined when a block on the way is empty or unknown. */
export function membersAt(level: Level, resource: Datum): DatumMap | undefined {
  let value: Datum | undefined = resource
  if (level.parent !== undefined) {
    value = membersAt(level.parent.level, resource)?.[level.parent.attribute.name]
    for (let type = level.parent.attribute.type; 'of' in type; type = type.of) {
      value = typeof value === 'object' && value !== null ? Object.values(value)[0] : undefined
    }
  }
  return typeof value === 'object' && value !== null ? (value as DatumMap) : undefined
}

/** The wire format wants every attribute: an absent block is an empty list, and anything else that is absent is null. */
export function completed(attributes: Attributes, object: DatumMap): DatumMap {
  function complete(type: AttributeType, value: Datum): Datum {
    if (typeof value !== 'object' || value === null) return value
    if (type.kind === 'object') return completed(type.attributes, value as DatumMap)
    if (!('of' in type)) return value
    if (Array.isArray(value)) return value.map((item: Datum) => complete(type.of, item))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, complete(type.of, item)]))
  }
  return Object.fromEntries(
    [...attributes.values()].map(({ name, type, block }) => {
      const absent = block && (type.kind === 'list' || type.kind === 'set') ? [] : null
      return [name, complete(type, object[name] ?? absent)]
    }),
  )
}
