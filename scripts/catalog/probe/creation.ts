import type { Attribute } from '../../../src/catalog/attribute.ts'
import type { Detail, ResourceDetails } from '../terraform/details.ts'
import type { Level } from '../terraform/levels.ts'
import { UNKNOWN, type Datum, type DatumMap } from './msgpack.ts'
import { membersAt, priorWith, resourceWith, samplesOf } from './samples.ts'
import type { Fillings, Subject } from './subject.ts'

/** What is planned for these comes from the provider's configuration, and is no default of the resource's. */
const INHERITED = new Set(['region', 'tags_all'])

/** Learns defaults, and which blocks and members are computed, from what the plan of a creation gives unset arguments. */
export async function probeCreation(subject: Subject, level: Level, fillings: Fillings): Promise<ResourceDetails> {
  const details: ResourceDetails = {}
  let open = level.arguments.filter((each) => !each.required)
  // A block with no member may vanish from a plan, so each of two arguments takes a turn at being set.
  const plain = open.filter((each) => !each.block).slice(0, 2)
  const anchors: DatumMap[] = [{}, ...plain.map((each) => samplesOf([each], 1))]
  for (const filling of fillings) {
    for (const anchor of anchors) {
      if (open.length === 0) return details
      const plan = await subject.plan(null, resourceWith(level, { ...unset(open), ...anchor }, filling))
      const planned = plan && membersAt(level, plan.planned)
      if (plan === undefined || planned === undefined) continue
      for (const each of open.filter(({ name }) => !(name in anchor))) {
        details[level.prefix + each.name] = detailOf(each, planned[each.name] ?? null, plan.sdk)
      }
      open = open.filter(({ name }) => name in anchor)
    }
  }
  return details
}

/** Finds the defaults that a suppressor keeps out of a creation's plan: unsetting a value brings them back. */
export async function probeResets(subject: Subject, level: Level, [filling]: Fillings): Promise<ResourceDetails> {
  const plain = level.arguments.filter((each) => !each.required && each.computed === false && !('of' in each.type))
  const details: ResourceDetails = {}
  for (const pick of plain.length === 0 ? [] : ([0, 1] as const)) {
    const before = samplesOf(plain, pick)
    const prior = priorWith(level, before, filling)
    const plan = await subject.plan(prior, resourceWith(level, unset(plain), filling))
    const planned = (plan && membersAt(level, plan.planned)) ?? {}
    for (const { name } of plain) {
      const value = planned[name]
      // A zero is also what the SDK plans for a value that is simply removed.
      if (value && value !== before[name] && value !== UNKNOWN && typeof value !== 'object') {
        details[level.prefix + name] = { default: value }
      }
    }
  }
  return details
}

function unset(attributes: readonly Attribute[]): DatumMap {
  return Object.fromEntries(attributes.map(({ name }) => [name, null]))
}

function detailOf(attribute: Attribute, planned: Datum, sdk: boolean): Detail {
  const computed = attribute.computed === undefined && { computed: planned === UNKNOWN }
  // In the SDK a computed argument has no default, whatever is planned for it, and an unset string in a set is "".
  const computedAnyway = attribute.computed && (sdk || INHERITED.has(attribute.name))
  if (planned === UNKNOWN || planned === null || attribute.block || (sdk && planned === '') || computedAnyway) {
    return { ...computed, default: null }
  }
  if (typeof planned !== 'object') return { ...computed, default: planned }
  return { ...computed, ...(sdk && Object.keys(planned).length === 0 && { default: null }) }
}
