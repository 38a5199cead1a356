import type { Level } from '../terraform/levels.ts'
import type { DatumMap } from './msgpack.ts'
import type { Diagnostic, Plan } from './plugin.ts'
import { FILLINGS, priorWith, resourceWith, samplesOf, type Filling } from './samples.ts'

/** One resource type in a provider. Values hold only the attributes that are set. */
export interface Subject {
  plan(prior: DatumMap | null, config: DatumMap): Promise<Plan | undefined>
  validate(config: DatumMap): Promise<Diagnostic[] | undefined>
}

/** In the order in which to try them. */
export type Fillings = readonly [Filling, ...Filling[]]

/** Puts first a filling with which the provider will plan a level at all. */
export async function workingFillings(subject: Subject, level: Level): Promise<Fillings> {
  const members = samplesOf(level.parent === undefined ? [] : level.arguments.slice(0, 1), 0)
  for (const filling of FILLINGS) {
    const plan = await subject.plan(priorWith(level, members, filling), resourceWith(level, members, filling))
    if (plan !== undefined) return [filling, ...FILLINGS.filter((other) => other !== filling)]
  }
  return FILLINGS
}
