import type { Place, StoreName } from '../trace/place.ts'
import { rosterOf } from './roster.ts'
import type { Run } from './rule.ts'

const STORE_WORDS: Readonly<Record<StoreName, (name: string) => string>> = {
  cluster: (name) => name,
  desired: (name) => `desired ${name}`,
  context: () => 'the pipeline context',
  environment: () => 'the environment',
  config: (name) => `Terraform config of ${name}`,
  state: (name) => `Terraform state of ${name}`,
  cloud: (name) => `cloud object of ${name}`,
}

/** A document in a few words, by the name that the Composition gives its resource. */
export function placeLabel(run: Run, place: Place): string {
  const member = rosterOf(run).at(place)
  return STORE_WORDS[place.store](member?.desired ? member.name : `${place.ref.kind} ${place.ref.name}`)
}
