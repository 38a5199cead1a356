import { conditionOf } from '../../../kube/conditions.ts'
import { fixOf, replaceValue, setField } from '../../../kube/yaml/edit.ts'
import { inCluster } from '../../../trace/place.ts'
import { enclosing, stepsOfKind } from '../../../trace/step.ts'
import { listNames, nearestName } from '../../../trace/wording.ts'
import type { Rule } from '../../rule.ts'
import { callsAfter, ruleSteps } from './steps.ts'

/** The sequencer waits for readiness that only a later step gives. */
const placedTooEarly: Rule = function* ({ trace }) {
  for (const { step, detail, call } of ruleSteps(trace, 'hold')) {
    if (detail.held.length === 0 || detail.unready.length === 0) continue
    const marker = callsAfter(call).find(({ detail: { response } }) =>
      detail.unready.every((name) => response?.desired.resources.get(name)?.ready),
    )
    if (marker === undefined) continue
    yield {
      code: 'sequencer-before-readiness',
      severity: 'warning',
      message: `${listNames(detail.held)} will never be created: ${listNames(detail.unready)} is marked ready only by the later step ${marker.detail.step}. Move ${call.detail.step} after it.`,
      source: call.detail.node.at('step').range,
      step: step.id,
    }
  }
}

/** An entry that matches nothing in any round holds back all that follows it. */
const unknownPredecessors: Rule = function* ({ trace }) {
  const composed = new Set(
    stepsOfKind(trace, 'function').flatMap(({ detail }) => [...detail.request.desired.resources.keys()]),
  )
  const holds = [...ruleSteps(trace, 'hold')]
  const released = new Set(holds.flatMap(({ step }) => (step.outcome === 'applied' ? step.source?.start : [])))
  const heldBack = new Set(holds.flatMap(({ step, detail }) => (detail.held.length > 0 ? step.source?.start : [])))
  for (const { step, detail } of holds) {
    const { pattern, node } = detail.waitsFor ?? {}
    if (pattern === undefined || node === undefined || detail.held.length === 0 || detail.unready.length > 0) continue
    if (composed.has(pattern) || released.has(step.source?.start) || heldBack.has(node.range.start)) continue
    const stem = /^([\w-]+)\*$/.exec(pattern)?.[1]
    const isGlob = stem !== undefined && [...composed].some((name) => name.startsWith(stem))
    const others = [...composed].filter((name) => !detail.held.includes(name))
    const meant = isGlob ? `${stem}.*` : nearestName(pattern, others)
    const advice = isGlob ? ` It is a regular expression: write ${meant}.` : meant ? ` Did you mean ${meant}?` : ''
    yield {
      code: 'sequencer-unknown-resource',
      severity: meant === undefined ? 'info' : 'warning',
      message: `No earlier step composes a resource that matches ${pattern}, so ${listNames(detail.held)} is held back.${advice}`,
      source: node.range,
      step: step.id,
      fix: meant === undefined ? undefined : fixOf(`Change it to ${meant}`, replaceValue(node, meant)),
    }
  }
}

const readyTooSoon: Rule = function* ({ trace, timeline }) {
  for (const { step, detail, call } of ruleSteps(trace, 'hold')) {
    const reconcile = enclosing(step, 'reconcile')
    if (detail.held.length === 0 || detail.resetsReadiness || reconcile?.subject === undefined) continue
    const xr = timeline.documentAt(inCluster(reconcile.subject.ref), timeline.after(reconcile))
    if (conditionOf(xr, 'Ready')?.status !== 'True') continue
    yield {
      code: 'sequencer-ready-too-soon',
      severity: 'warning',
      message: `The XR is Ready while ${listNames(detail.held)} is still held back, because Crossplane counts only the resources that it is given. Set resetCompositeReadiness: true.`,
      source: step.source,
      step: step.id,
      fix: fixOf('Set resetCompositeReadiness', setField(call.detail.node, ['input', 'resetCompositeReadiness'], true)),
    }
  }
}

export const rules: readonly Rule[] = [placedTooEarly, unknownPredecessors, readyTooSoon]
