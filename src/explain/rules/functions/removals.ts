import { EXTRA_RESOURCES_KEY } from '../../../compose/functions/context-keys.ts'
import { mapAt, stringAt } from '../../../go/path.ts'
import { listNames } from '../../../trace/wording.ts'
import type { Rule } from '../../rule.ts'
import { callsAfter, ruleSteps } from './steps.ts'

const HELPER = 'getExtraResourcesFromContext'

const extraResources: Rule = function* ({ trace }) {
  for (const { step, detail, call } of ruleSteps(trace, 'context')) {
    const [write] = step.writes
    if (detail.key !== EXTRA_RESOURCES_KEY || write === undefined) continue
    const kept = mapAt(write.after, EXTRA_RESOURCES_KEY) ?? {}
    const lost = Object.keys(mapAt(write.before, EXTRA_RESOURCES_KEY) ?? {}).filter((key) => !Object.hasOwn(kept, key))
    if (lost.length > 0) {
      yield {
        code: 'extra-resources-replaced',
        severity: 'info',
        message: `This step replaces all the extra resources in the context, so later steps no longer see ${listNames(lost)}. If they should, ask for everything in one step.`,
        source: step.source,
        step: step.id,
      }
    }
    for (const { id, detail: later } of callsAfter(call)) {
      const template = stringAt(later.request.input, 'inline', 'template') ?? ''
      const use = [...template.matchAll(new RegExp(`${HELPER} +\\S+ +"([^"]*)"`, 'g'))].find(([, key]) =>
        Object.hasOwn(kept, key!),
      )
      if (use === undefined) continue
      yield {
        code: 'extra-resources-shape',
        severity: 'warning',
        message: `${HELPER} finds nothing here: it expects the shape that go-templating writes, and ${call.detail.step} writes a plain list of objects. Use index .context "${EXTRA_RESOURCES_KEY}" "${use[1]}".`,
        source: later.node.at('input', 'inline', 'template').slice(use.index, use.index + use[0].length),
        step: id,
      }
    }
  }
}

const filteredWhileExisting: Rule = function* ({ trace }) {
  for (const { step, detail, call } of ruleSteps(trace, 'filter')) {
    const existing = detail.removed.filter((name) => call.detail.request.observed.resources.has(name))
    if (existing.length === 0) continue
    yield {
      code: 'filter-deletes-resource',
      severity: 'info',
      message: `This filter is false and drops ${listNames(existing)}, which already exists, so Crossplane deletes it.`,
      source: step.source,
      step: step.id,
    }
  }
}

export const rules: readonly Rule[] = [extraResources, filteredWhileExisting]
