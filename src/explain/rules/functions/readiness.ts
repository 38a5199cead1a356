import { valueAt } from '../../../go/path.ts'
import { typeOf } from '../../../kube/object.ts'
import { stepsOfKind } from '../../../trace/step.ts'
import type { Rule } from '../../rule.ts'
import { sourceOf } from '../../origin.ts'
import { callsAfter, ruleSteps } from './steps.ts'

/** A step that rebuilds the XR or a resource forgets what an earlier step said of its readiness. */
export const lostReadiness: Rule = function* ({ trace }) {
  for (const call of stepsOfKind(trace, 'function')) {
    const { request, response, step, node, matched } = call.detail
    if (response === undefined || call.outcome !== 'applied') continue
    const final = (callsAfter(call).at(-1) ?? call).detail.response?.desired
    const lost = [...request.desired.resources].flatMap(([name, { ready }]) => {
      const [now, last] = [response.desired.resources.get(name), final?.resources.get(name)]
      return ready === true && now && last && now.ready === undefined && last.ready === undefined ? name : []
    })
    const states = [request.desired, response.desired, final].map((state) => state?.composite?.ready !== undefined)
    if (final !== undefined && states[0] && !states[1] && !states[2]) lost.push('the XR')
    for (const name of lost) {
      yield {
        code: 'readiness-lost',
        severity: 'warning',
        message: `An earlier step decided the readiness of ${name}, and ${step} drops that, as ${matched?.name ?? 'its function'} does for whatever it writes. Decide readiness after this step.`,
        source: node.at('step').range,
        step: call.id,
      }
    }
  }
}

export const scaledToZero: Rule = function* ({ trace, timeline }) {
  for (const { step, detail } of ruleSteps(trace, 'ready')) {
    const object = step.outcome === 'waiting' ? step.reads[0]?.document : undefined
    if (object === undefined || !['Deployment', 'StatefulSet'].includes(typeOf(object).kind)) continue
    if (valueAt(object, ['spec', 'replicas']) !== 0 || !step.message?.endsWith('Replicas is not set')) continue
    yield {
      code: 'auto-ready-zero-replicas',
      severity: 'warning',
      message: `${detail.name} has 0 replicas, so auto-ready will never count it as ready: Kubernetes leaves a count of 0 out of the status. Mark it ready in the step that composes it.`,
      source: (step.subject && sourceOf(timeline, step.subject, ['spec', 'replicas'])) ?? step.source,
      step: step.id,
    }
  }
}
