import type { Rule } from '../../rule.ts'
import { lastPasses, patchPasses } from '../../verdicts/passes.ts'
import { failedPatches, failedTemplates } from './failures.ts'
import type { PassRule } from './finding.ts'
import { badText } from './formats.ts'
import { lostWrites } from './lost-writes.ts'
import { matchFallbacks } from './matches.ts'
import { absentSources } from './sources.ts'
import { badTargets, duplicateNames, ignoredNames } from './targets.ts'
import { droppedFields, refusals } from './validation.ts'
import { requiredSources } from './waits.ts'
import { retypedScalars } from './yaml-types.ts'

const PASS_RULES: readonly PassRule[] = [
  failedPatches,
  failedTemplates,
  absentSources,
  requiredSources,
  badTargets,
  lostWrites,
  ignoredNames,
  duplicateNames,
  badText,
  matchFallbacks,
  retypedScalars,
]

export const rules: readonly Rule[] = [
  refusals,
  droppedFields,
  (run) => lastPasses(patchPasses(run), true).flatMap((pass) => PASS_RULES.flatMap((rule) => [...rule(pass)])),
]
