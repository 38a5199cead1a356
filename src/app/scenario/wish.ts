import { makeOrNotify } from '../state/propose.ts'
import type { Wish } from './queries.ts'
import { scenarioQueries } from './remote.ts'

/** Writes what a control asks for into the Scenario document. */
export function grant(wish: Wish, done = 'The Scenario is changed.'): void {
  makeOrNotify((files) => scenarioQueries.call('edit', { files, wish }), done)
}
