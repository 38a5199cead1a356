import type { Attribute } from '../../../src/catalog/attribute.ts'
import type { ResourceDetails } from '../terraform/details.ts'
import type { Level } from '../terraform/levels.ts'
import type { Datum } from './msgpack.ts'
import { membersAt, priorWith, resourceWith, sampleOf, type Filling } from './samples.ts'
import type { Fillings, Subject } from './subject.ts'

type Change = (attribute: Attribute) => readonly [before: Datum, after: Datum]

const policy = (action: unknown): string =>
  JSON.stringify({ Statement: [{ Action: action, Effect: 'Allow', Resource: '*' }], Version: '2012-10-17' })

function inOtherCase(attribute: Attribute): readonly [string, string] {
  const text = sampleOf(attribute, 0) as string
  return [text, text === text.toUpperCase() ? text.toLowerCase() : text.toUpperCase()]
}

/** The suppressors of strings, each with a change that it overlooks. An earlier one also overlooks the later's. */
const SPELLINGS: readonly (readonly [name: string, change: Change])[] = [
  ['equivalentPolicies', () => [policy('s3:One'), policy(['s3:One'])]],
  ['equivalentJson', () => [policy('s3:One'), policy('s3:One').replaceAll(',', ', ')]],
  ['caseInsensitive', inOtherCase],
]

/** Those of the arguments whose change the plan leaves out. They are all ForceNew, or none is. */
async function overlooked(
  subject: Subject,
  level: Level,
  filling: Filling,
  attributes: readonly Attribute[],
  change: Change,
): Promise<Attribute[] | undefined> {
  if (attributes.length === 0) return []
  const side = (index: 0 | 1): Record<string, Datum> =>
    Object.fromEntries(attributes.map((each) => [each.name, change(each)[index]]))
  const plan = await subject.plan(priorWith(level, side(0), filling), resourceWith(level, side(1), filling))
  if (plan === undefined) return undefined
  const planned = membersAt(level, plan.planned)
  return attributes.filter((each) => {
    const path = `${level.prefix}${each.name}.`
    if (each.forceNew) return !plan.replaced.some((replaced) => path.startsWith(`${replaced}.`))
    const value = planned?.[each.name]
    return Array.isArray(value) ? value.length > 0 : value === change(each)[0]
  })
}

/** In a set, a plan does not tell the old element from the new. Blocks below the second level are seldom written. */
function isReadable({ parent }: Level, depth = 0): boolean {
  return (
    parent === undefined || (depth < 2 && parent.attribute.type.kind !== 'set' && isReadable(parent.level, depth + 1))
  )
}

/** Learns which spellings, and which removals, a resource of the plugin SDK takes for no change. */
export async function probeSuppressors(
  subject: Subject,
  level: Level,
  [filling]: Fillings,
  known: ResourceDetails,
): Promise<ResourceDetails> {
  const details: ResourceDetails = {}
  if (!isReadable(level)) return details
  const ask = async (attributes: readonly Attribute[], change: Change): Promise<Attribute[] | undefined> =>
    overlooked(subject, level, filling, attributes, change)
  const name = (attributes: readonly Attribute[] = [], diffSuppress: string): void => {
    for (const each of attributes) details[level.prefix + each.name] ??= { diffSuppress }
  }
  const all = level.arguments
    .filter((each) => level.prefix + each.name !== 'region')
    .map((each): Attribute => ({ ...each, ...known[level.prefix + each.name] }))
  for (const forceNew of [false, true]) {
    const group = all.filter((each) => each.forceNew === forceNew)
    const blocks = group.filter((each) => each.block && each.type.kind === 'list' && !each.required && !each.computed)
    name(await ask(blocks, (each) => [sampleOf(each, 0), null]), 'missingBlock')

    const strings = group.filter(({ type }) => type.kind === 'string')
    for (const [suppressor, change] of SPELLINGS) {
      const respelt = strings.filter((each) => change(each)[0] !== change(each)[1])
      const quiet = (await ask(respelt, change)) ?? []
      // An argument whose every change is overlooked says nothing of spelling.
      const deaf = await ask(quiet, (each) => [
        change(each)[0],
        suppressor === 'caseInsensitive' ? 'other' : policy('s3:Two'),
      ])
      if (deaf !== undefined)
        name(
          quiet.filter((each) => !deaf.includes(each)),
          suppressor,
        )
    }
  }
  return details
}
