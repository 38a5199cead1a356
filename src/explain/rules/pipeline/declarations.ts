import { isNative } from '../../../compose/definition.ts'
import { functionNamed, packageIn } from '../../../compose/functions/identify.ts'
import { stepsOf } from '../../../compose/pipeline/steps.ts'
import { valueAt } from '../../../go/path.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import { fieldRange, type SourceRange } from '../../../trace/source.ts'
import type { Step } from '../../../trace/step.ts'
import { documentsOf, type Document, type Workspace } from '../../../workspace/workspace.ts'
import type { Rule } from '../../rule.ts'
import { finalCalls, lastReconciles } from './last-reconciles.ts'

// What there is to say about the Functions and pipelines as they are written.

function otherVersion({ id, detail: { name, matched } }: Step<'function'>, workspace: Workspace): Diagnostic[] {
  const declaration = functionNamed(workspace, name)
  const packaged = packageIn(declaration)
  if (matched === undefined || declaration === undefined || packaged === undefined) return []
  const sameName = packaged.name === matched.name
  if (sameName && (packaged.tag === undefined || packaged.tag === matched.version)) return []
  const installed = sameName ? packaged.tag : packaged.name
  const message = `This Function is ${installed}, and Patchbay runs it as ${matched.name} ${matched.version}. The two may differ.`
  const source = fieldRange(declaration.source.at('spec', 'package'))
  return [{ code: 'function-version-differs', severity: 'info', message, source, step: id }]
}

export const otherVersions: Rule = ({ trace, workspace }) =>
  lastReconciles(trace)
    .flatMap(finalCalls)
    .flatMap((call) => (call.fidelity === 'supplied' ? [] : otherVersion(call, workspace)))

function* refusals(composition: Document): Generator<[string, SourceRange]> {
  const steps = stepsOf(composition)
  if (steps.length === 0) yield ['its pipeline has no step', fieldRange(composition.source.at('spec', 'mode'))]
  const seen = new Set<string>()
  for (const { name, functionName, node } of steps) {
    if (!node.at('step').exact) yield ['this entry has no step name', node.range]
    else if (seen.has(name)) yield [`two steps are named ${name}`, fieldRange(node.at('step'))]
    if (functionName === '') yield [`the step ${name} has no functionRef.name`, node.range]
    seen.add(name)
  }
}

/** A pipeline that `crossplane render` runs, and that the Composition's CRD refuses or prunes. */
export const invalidPipelines: Rule = function* ({ workspace }) {
  for (const composition of documentsOf(workspace, 'composition').filter((each) => !isNative(each))) {
    for (const [reason, source] of refusals(composition)) {
      const message = `A cluster refuses this Composition, because ${reason}.`
      yield { code: 'pipeline-invalid', severity: 'warning', message, source }
    }
    if (valueAt(composition.value, ['spec', 'environment']) === undefined) continue
    yield {
      code: 'composition-field-dropped',
      severity: 'warning',
      message:
        'A Composition has no field spec.environment, so it gives the pipeline nothing. Crossplane 1.18 moved ' +
        'environments to function-environment-configs: add that as the first step.',
      source: fieldRange(composition.source.at('spec', 'environment')),
    }
  }
}
