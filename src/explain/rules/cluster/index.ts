import type { Rule } from '../../rule.ts'
import { prunedWrites, refusedWrites } from './controller-writes.ts'
import { modelGaps } from './gaps.ts'
import { restlessPhases } from './restless.ts'
import { userWrites } from './user-writes.ts'

export const rules: readonly Rule[] = [userWrites, refusedWrites, prunedWrites, modelGaps, restlessPhases]
