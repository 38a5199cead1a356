import type { Attribute, AttributeType } from '../../../src/catalog/attribute.ts'
import type { Level } from '../terraform/levels.ts'
import type { Datum, DatumMap } from './msgpack.ts'
import { resourceWith } from './samples.ts'
import type { Subject } from './subject.ts'
import { ruleIn } from './value-rules.ts'

type Trial = string | number

/** Values that few checks accept. Each differs by the argument's index, as some errors quote nothing else. */
const TRIALS: readonly Readonly<Record<string, readonly [name: TrialName, value: (index: number) => Trial]>>[] = [
  { string: ['junk', (index) => `~${index}~ ?`], number: ['huge', (index) => 2_000_000_000 + index] },
  {
    string: ['long', (index) => `x${index}x`.padEnd(4100, 'x')],
    number: ['negative', (index) => -1_000_000_000 - index],
  },
  { string: ['hostBits', (index) => `10.${index}.0.1/16`], number: ['fraction', (index) => 1000.5 + index] },
]

type TrialName = 'junk' | 'long' | 'hostBits' | 'otherCase' | 'huge' | 'negative' | 'fraction'

/** What a provider said of each bad value for one argument. */
export type Complaints = Partial<Record<TrialName, readonly string[]>>

/** Deeper blocks are many and seldom written. */
const MAX_DEPTH = 3

function itemKind(type: AttributeType): AttributeType['kind'] {
  return type.kind === 'list' || type.kind === 'set' ? type.of.kind : type.kind
}

/** Asks about several arguments at once, and gives each one's errors with its key and value left open. */
async function errorsFor(
  subject: Subject,
  level: Level,
  trials: ReadonlyMap<Attribute, Trial>,
): Promise<Map<Attribute, string[]>> {
  const held = ({ type }: Attribute, value: Trial): Datum => ('of' in type ? [value] : value)
  const members: DatumMap = Object.fromEntries(
    [...trials].map(([attribute, value]): [string, Datum] => [attribute.name, held(attribute, value)]),
  )
  const diagnostics = (await subject.validate(resourceWith(level, members, 'none'))) ?? []
  const errors = new Map<Attribute, string[]>()
  for (const [attribute, value] of trials) {
    const key = level.prefix.replaceAll('.', '.0.') + attribute.name
    // The SDK does not look at the value of an argument that conflicts with another.
    if (trials.size > 1 && diagnostics.some(({ detail }) => detail.startsWith(`"${key}": `))) {
      errors.set(attribute, (await errorsFor(subject, level, new Map([[attribute, value]]))).get(attribute)!)
      continue
    }
    const spot = (word: string): RegExp => new RegExp(`(?<=^|expected |of |for |")${word}(?=[" ])`)
    const opened = diagnostics.map(({ summary }) =>
      summary
        .replaceAll(String(value), '{value}')
        .replace(spot('of' in attribute.type ? `${key}.0` : key), '{key}')
        .replace(/^(?!.*\{key\}).*/s, (text) => text.replace(spot(attribute.name), '{name}')),
    )
    errors.set(
      attribute,
      opened.filter((text) => /\{(key|name|value)\}/.test(text)),
    )
  }
  return errors
}

/** One of the choices that the errors list, in the other case. */
function inOtherCase(errors: readonly string[] = []): string | undefined {
  const choices = errors.map(ruleIn).flatMap((rule) => (rule !== undefined && 'oneOf' in rule ? rule.oneOf : []))
  const flipped = choices.map((each) => (each === each.toUpperCase() ? each.toLowerCase() : each.toUpperCase()))
  return flipped.find((text) => !choices.includes(text))
}

/** What the plugin SDK says of bad values for each string and number, by dotted path. */
export async function probeValues(subject: Subject, levels: readonly Level[]): Promise<Record<string, Complaints>> {
  const complaints: Record<string, Complaints> = {}
  for (const level of levels.filter(({ prefix }) => prefix.split('.').length <= MAX_DEPTH + 1)) {
    const about = ({ name }: Attribute): Complaints => (complaints[level.prefix + name] ??= {})
    async function ask(trialOf: (each: Attribute, index: number) => [TrialName, Trial] | undefined): Promise<void> {
      const trials = level.arguments.flatMap((each, index) => {
        const trial = trialOf(each, index)
        return trial === undefined ? [] : [{ each, name: trial[0], value: trial[1] }]
      })
      if (trials.length === 0) return
      const errors = await errorsFor(subject, level, new Map(trials.map(({ each, value }) => [each, value])))
      for (const { each, name } of trials) about(each)[name] = errors.get(each)
    }
    for (const byKind of TRIALS) {
      await ask(({ type }, index) => {
        const trial = byKind[itemKind(type)]
        return trial && [trial[0], trial[1](index)]
      })
    }
    await ask((each) => {
      const text = inOtherCase(about(each).junk)
      return text === undefined ? undefined : ['otherCase', text]
    })
  }
  return complaints
}
