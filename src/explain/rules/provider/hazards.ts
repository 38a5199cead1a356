import type { Rule } from '../../rule.ts'
import { assumedToExist, cloudDiffers, driftLeftAlone, unmanagedObjects } from './cloud.ts'
import { externalNames } from './external-name.ts'
import { lateInitUndoesIntent } from './late-init.ts'
import { staleReferences } from './stale-references.ts'

/** What can be wrong while every resource is Ready and Synced. */
export const rules: readonly Rule[] = [
  assumedToExist,
  cloudDiffers,
  driftLeftAlone,
  externalNames,
  lateInitUndoesIntent,
  staleReferences,
  unmanagedObjects,
]
