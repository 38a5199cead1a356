import type { Snapshot } from '../share/snapshot.ts'
import { FIRST_EXAMPLE, FIRST_EXAMPLE_ID } from './first-example.ts'

/** The workspace that a fragment of the form `example=…` or `lesson=…` names. Throws when there is none. */
export function openGuide(fragment: string): Snapshot {
  if (fragment === `example=${FIRST_EXAMPLE_ID}`) return FIRST_EXAMPLE
  throw new Error('This link names no lesson or example that Patchbay has.')
}
