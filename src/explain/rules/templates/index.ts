import type { Diagnostic } from '../../../trace/diagnostic.ts'
import type { Rule, Run } from '../../rule.ts'
import { failures } from './failures.ts'
import { duplicateNames, ignoredText, outsideStatus, plainConnectionDetails, repeatedKeys } from './lost-documents.ts'
import { bareCollections, misprints } from './misprints.ts'
import { lastRenderings, type TemplateRule } from './rendering.ts'
import { retyped } from './retyped.ts'
import { unstable } from './unstable.ts'

const RULES: readonly TemplateRule[] = [
  failures,
  misprints,
  bareCollections,
  retyped,
  unstable,
  duplicateNames,
  repeatedKeys,
  ignoredText,
  outsideStatus,
  plainConnectionDetails,
]

/** An action in a loop says each thing once, at its gravest. */
function templateFindings(run: Run): Iterable<Diagnostic> {
  const found = new Map<string, Diagnostic>()
  for (const rendering of lastRenderings(run)) {
    for (const remark of RULES.flatMap((rule) => [...rule(rendering)])) {
      const key = `${remark.code} ${remark.source?.start} ${remark.source?.file}`
      const earlier = found.get(key)
      if (earlier === undefined || (earlier.severity === 'info' && remark.severity !== 'info')) {
        found.set(key, { ...remark, step: rendering.step.id })
      }
    }
  }
  return found.values()
}

export const rules: readonly Rule[] = [templateFindings]
