import type { Attributes } from '../../../src/catalog/attribute.ts'
import type { Fields } from '../../../src/catalog/field.ts'
import { mapNested, type ResourceDetails } from '../terraform/details.ts'
import { levelsOf } from '../terraform/levels.ts'
import { probeChoices, probeConflicts, probeDemands } from './constraints.ts'
import { probeCreation, probeResets } from './creation.ts'
import { probeReplacement } from './replacement.ts'
import type { Sampled } from './samples.ts'
import { workingFillings, type Subject } from './subject.ts'
import { probeSuppressors } from './suppressors.ts'

/** All that can be learned of one resource type. Only the plugin SDK's validation messages are understood. */
export async function probeResource(
  subject: Subject,
  attributes: Attributes,
  fields: Fields,
  sdk: boolean,
): Promise<ResourceDetails> {
  const choices: [string, string[]][] = []
  if (sdk) for (const level of levelsOf(attributes, fields)) choices.push(...(await probeChoices(subject, level)))
  const levels = levelsOf(withChoices(attributes, choices, ''), fields)

  const details: ResourceDetails = {}
  function add(more: ResourceDetails): void {
    for (const [path, detail] of Object.entries(more)) details[path] = { ...details[path], ...detail }
  }
  if (sdk) add(await probeConflicts(subject, levels))
  for (const level of levels) {
    const fillings = await workingFillings(subject, level)
    add(await probeReplacement(subject, level, fillings))
    add(await probeCreation(subject, level, fillings))
    if (!sdk) continue
    add(await probeResets(subject, level, fillings))
    add(await probeDemands(subject, level))
    add(await probeSuppressors(subject, level, fillings, details))
  }
  return details
}

function withChoices(attributes: Attributes, choices: readonly [string, string[]][], prefix: string): Attributes {
  const here = choices.filter(([path]) => path.startsWith(prefix))
  if (here.length === 0) return attributes
  const sampled = [...attributes.values()].map((attribute): Sampled => {
    const path = prefix + attribute.name
    const type = mapNested(attribute.type, (inner) => withChoices(inner, here, `${path}.`))
    return { ...attribute, type, choices: here.find(([each]) => each === path)?.[1] }
  })
  return new Map(sampled.map((attribute) => [attribute.name, attribute]))
}
