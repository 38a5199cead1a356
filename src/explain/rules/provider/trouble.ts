import type { Rule } from '../../rule.ts'
import { failures } from './failures.ts'
import { loops } from './loops.ts'

/** The explanations of a phase that is failing or looping. */
export const rules: readonly Rule[] = [failures, loops]
