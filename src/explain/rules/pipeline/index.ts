import type { Rule } from '../../rule.ts'
import { failures } from './failures.ts'
import { gaps, unusedOutput } from './gaps.ts'
import { readiness } from './readiness.ts'
import {
  ambiguousSelections,
  functionWarnings,
  invalidPipelines,
  overriddenNamespaces,
  unanswered,
} from './warnings.ts'

export const rules: readonly Rule[] = [
  failures,
  gaps,
  unusedOutput,
  functionWarnings,
  unanswered,
  overriddenNamespaces,
  ambiguousSelections,
  invalidPipelines,
  readiness,
]
