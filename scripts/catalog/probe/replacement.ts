import { isDeepStrictEqual } from 'node:util'
import { nestedAttributes, type Attribute } from '../../../src/catalog/attribute.ts'
import type { ResourceDetails } from '../terraform/details.ts'
import type { Level } from '../terraform/levels.ts'
import { UNKNOWN, type Datum, type DatumMap } from './msgpack.ts'
import { membersAt, priorWith, resourceWith, sampleOf, type Filling } from './samples.ts'
import type { Fillings, Subject } from './subject.ts'

type Change = readonly [before: Datum, after: Datum]

/** By name: whether the change replaces the resource. An argument whose change the plan does not show is left out. */
type Verdicts = ReadonlyMap<string, boolean>

/**
 * Learns ForceNew by planning changes. All of a level's arguments change at once, both ways, which clears most of them.
 * The rest change alone, as one argument may be the condition on which another replaces.
 */
export async function probeReplacement(subject: Subject, level: Level, fillings: Fillings): Promise<ResourceDetails> {
  const together = (direction: 0 | 1): Promise<Verdicts> =>
    verdictsOf(
      subject,
      level,
      new Map(level.arguments.map((each) => [each.name, bothWays(each)[direction]])),
      fillings[0],
    )
  const batches = level.arguments.length > 2 ? [await together(0), await together(1)] : []
  const details: ResourceDetails = {}
  for (const attribute of level.arguments) {
    const seen = batches.map((batch) => batch.get(attribute.name))
    const cleared = seen.includes(false) && !seen.includes(true)
    const forceNew = cleared ? false : await alone(subject, level, attribute, fillings)
    if (forceNew !== undefined) details[level.prefix + attribute.name] = { forceNew }
  }
  return details
}

/** A block's own flag is about the number of its items. */
function bothWays(attribute: Attribute): [Change, Change] {
  const low = isCollectionOfObjects(attribute) ? null : sampleOf(attribute, 0)
  const high = sampleOf(attribute, 1)
  return [
    [low, high],
    [high, low],
  ]
}

function isCollectionOfObjects({ type }: Attribute): boolean {
  return nestedAttributes(type) !== undefined && type.kind !== 'object'
}

/** Undefined when no plan shows a change, or when only some changes replace, which no flag can say. */
async function alone(
  subject: Subject,
  level: Level,
  attribute: Attribute,
  fillings: Fillings,
): Promise<boolean | undefined> {
  const sample = sampleOf(attribute, 1)
  const toUnknown: Change[][] = [[[sample, UNKNOWN]], [[null, UNKNOWN]]]
  const known = [...bothWays(attribute), ...(attribute.required || attribute.block ? [] : [[null, sample] as const])]
  // A new item in a set would show its members' flags under the set's path.
  const set = attribute.type.kind === 'set' && isCollectionOfObjects(attribute)
  for (const filling of fillings) {
    for (const changes of set ? [...toUnknown, known] : [known, ...toUnknown]) {
      const seen = new Set<boolean | undefined>()
      for (const change of changes) {
        seen.add((await verdictsOf(subject, level, new Map([[attribute.name, change]]), filling)).get(attribute.name))
      }
      if (seen.has(true) || seen.has(false)) return seen.has(true) && seen.has(false) ? undefined : seen.has(true)
    }
  }
  return undefined
}

async function verdictsOf(
  subject: Subject,
  level: Level,
  changes: Map<string, Change>,
  filling: Filling,
): Promise<Verdicts> {
  const side = (index: 0 | 1): DatumMap =>
    Object.fromEntries([...changes].map(([name, change]) => [name, change[index]]))
  const prior = priorWith(level, side(0), filling)
  const plan = await subject.plan(prior, resourceWith(level, side(1), filling))
  const verdicts = new Map<string, boolean>()
  if (plan === undefined) return verdicts
  const planned = membersAt(level, plan.planned)
  for (const [name, [before, after]] of changes) {
    const replaces = plan.replaced.some((path) => `${level.prefix}${name}.`.startsWith(`${path}.`))
    const shown = planned !== undefined && differs(level.attributes.get(name)!, before, after, planned[name] ?? null)
    if (replaces || shown) verdicts.set(name, replaces)
  }
  return verdicts
}

/** A suppressed difference leaves the old value in the plan, and then says nothing of the flag. */
function differs(attribute: Attribute, before: Datum, after: Datum, planned: Datum): boolean {
  if (after === UNKNOWN || planned === UNKNOWN) return planned === after
  if (!isCollectionOfObjects(attribute)) return planned !== null && !isDeepStrictEqual(planned, before)
  const count = (value: Datum): number => Object.keys(value ?? []).length
  return count(planned) !== count(before)
}
