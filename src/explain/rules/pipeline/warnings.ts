import { describeSelector, stubFix } from '../../../compose/stub.ts'
import { groupBy } from '../../../go/group-by.ts'
import { namespaceOf } from '../../../kube/object.ts'
import { inDesired, placeKey } from '../../../trace/place.ts'
import { fieldRange } from '../../../trace/source.ts'
import { childrenOfKind, stepsOfKind, type Step } from '../../../trace/step.ts'
import { listNames } from '../../../trace/wording.ts'
import { sourceOf } from '../../origin.ts'
import type { Rule } from '../../rule.ts'
import { finalCalls, lastReconciles } from './last-reconciles.ts'

/** Whether a step has something below it that went wrong, which its own area's findings then explain. */
function hasTrouble({ children }: Step): boolean {
  return children.some((child) => child.outcome === 'failed' || child.outcome === 'waiting' || hasTrouble(child))
}

const functionWarnings: Rule = function* ({ trace }) {
  for (const call of lastReconciles(trace).flatMap(finalCalls)) {
    const warnings = call.detail.response?.results?.filter(({ severity }) => severity === 'Warning') ?? []
    if (warnings.length === 0 || hasTrouble(call)) continue
    const source = fieldRange(call.detail.node.at('step'))
    for (const { message } of warnings) {
      const text = `The step ${call.detail.step} warns: ${message}`
      yield { code: 'function-warning', severity: 'warning', message: text, source, step: call.id }
    }
  }
}

/** A request that nothing answers. A function may well go on without, so it is a warning only when the reconcile fails. */
const unanswered: Rule = function* ({ trace, workspace }) {
  for (const reconcile of lastReconciles(trace)) {
    const { children } = reconcile
    for (const [index, step] of children.entries()) {
      if (step.kind !== 'require' || step.detail.found > 0) continue
      const call = children.slice(index).find((next) => next.kind === 'function')
      // A function that lists its requests as rules knows which are optional, and reports for itself.
      if (call === undefined || call.detail.superseded || childrenOfKind(call, 'rule').length > 0) continue
      const { name, selector } = step.detail
      yield {
        code: 'required-resource-missing',
        severity: call.outcome === 'failed' ? 'warning' : 'info',
        message: `The step ${call.detail.step} asks for ${describeSelector(selector)} as ${name}, and there is none. Paste it, or start from a stub.`,
        source: step.source,
        step: step.id,
        fix: stubFix(selector, {}, 'required', step.source?.file, workspace),
      }
    }
  }
}

const overriddenNamespaces: Rule = function* ({ trace, timeline }) {
  for (const reconcile of lastReconciles(trace)) {
    const own = reconcile.subject?.ref.namespace
    for (const { id, start, detail, writes } of own === undefined ? [] : childrenOfKind(reconcile, 'adopt')) {
      const [write] = writes
      const asked = write?.before && namespaceOf(write.before)
      if (write === undefined || asked === undefined || asked === own) continue
      yield {
        code: 'namespace-overridden',
        severity: 'warning',
        message: `${detail.name} asks for the namespace ${asked}, but a namespaced XR composes only in its own, so it goes to ${own}.`,
        source: sourceOf(timeline, write.place, ['metadata', 'namespace'], start),
        step: id,
      }
    }
  }
}

const sharedNames: Rule = function* ({ trace, timeline }) {
  for (const reconcile of lastReconciles(trace)) {
    const named = childrenOfKind(reconcile, 'apply').filter(({ subject }) => subject?.ref.name)
    for (const [first, ...repeats] of groupBy(named, ({ subject }) => placeKey(subject!)).values()) {
      for (const { id, start, detail, subject } of repeats) {
        yield {
          code: 'duplicate-object-name',
          severity: 'warning',
          message: `${first!.detail.name} and ${detail.name} are both the ${subject!.ref.kind} ${subject!.ref.name}, so each overwrites the other in every reconcile. Give each its own metadata.name.`,
          source: sourceOf(timeline, inDesired(reconcile.subject!.ref, detail.name), ['metadata', 'name'], start),
          step: id,
        }
      }
    }
  }
}

const ambiguousSelections: Rule = function* ({ trace, timeline }) {
  for (const { id, subject, detail } of stepsOfKind(trace, 'select')) {
    const { candidates = [] } = detail
    if (candidates.length < 2 || subject === undefined) continue
    yield {
      code: 'composition-ambiguous',
      severity: 'warning',
      message:
        `${listNames(candidates)} all fit this ${subject.ref.kind}. Crossplane picks one at random, and Patchbay took ` +
        `${candidates[0]}. Give it a compositionRef, or its XRD a defaultCompositionRef.`,
      source: sourceOf(timeline, subject, ['kind']),
      step: id,
    }
  }
}

export const rules: readonly Rule[] = [
  functionWarnings,
  unanswered,
  overriddenNamespaces,
  sharedNames,
  ambiguousSelections,
]
