import type { Attribute } from '../../../src/catalog/attribute.ts'
import type { Detail, ResourceDetails } from '../terraform/details.ts'
import type { Level } from '../terraform/levels.ts'
import { UNKNOWN, type Datum, type DatumMap } from './msgpack.ts'
import { membersAt, resourceWith, samplesOf } from './samples.ts'
import type { Subject } from './subject.ts'

/** These come from the provider's configuration, not from the resource's schema. */
const INHERITED = new Set(['region', 'tags_all'])

/** Learns defaults, and which blocks and members are computed, from what the plan of a creation gives unset arguments. */
export async function probeCreation(subject: Subject, level: Level): Promise<ResourceDetails> {
  const details: ResourceDetails = {}
  let open = level.arguments.filter((each) => !each.required && !INHERITED.has(level.prefix + each.name))
  // A block with no member may vanish from a plan, so each of two arguments takes a turn at being set.
  const plain = open.filter((each) => !each.block).slice(0, 2)
  const anchors: DatumMap[] = [{}, ...plain.map((each) => samplesOf([each], 1))]
  for (const filling of ['required', 'unknown', 'none'] as const) {
    for (const anchor of anchors) {
      if (open.length === 0) return details
      const plan = await subject.plan(null, resourceWith(level, anchor, filling))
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

function detailOf(attribute: Attribute, planned: Datum, sdk: boolean): Detail {
  const computed = attribute.computed === undefined && { computed: planned === UNKNOWN }
  // The SDK spells an unset string in a set as "", and what it plans for a computed argument is not a schema default.
  if (planned === UNKNOWN || planned === null || attribute.block || (sdk && (planned === '' || attribute.computed))) {
    return { ...computed, default: null }
  }
  if (typeof planned !== 'object') return { ...computed, default: planned }
  return { ...computed, ...(sdk && Object.keys(planned).length === 0 && { default: null }) }
}
