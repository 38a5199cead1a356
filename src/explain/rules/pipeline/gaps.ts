import { functionNamed, packageIn } from '../../../compose/functions/identify.ts'
import { stringAt } from '../../../go/path.ts'
import { fixOf, replaceValue } from '../../../kube/yaml/edit.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import { fieldRange } from '../../../trace/source.ts'
import { stepsOfKind, type Step } from '../../../trace/step.ts'
import { nearestName } from '../../../trace/wording.ts'
import { documentsOf, type Document, type Workspace } from '../../../workspace/workspace.ts'
import { stepsOf } from '../../../compose/pipeline/steps.ts'
import type { Rule } from '../../rule.ts'
import { finalCalls, lastReconciles } from './last-reconciles.ts'

// Where our run of a pipeline is not the real one: a step that we cannot run, and supplied output.

function notRun({ id, detail, message }: Step<'function'>, workspace: Workspace): Diagnostic {
  const at = { code: 'function-not-run', step: id, source: fieldRange(detail.node.at('functionRef')) } as const
  if (detail.response !== undefined) {
    return { ...at, severity: 'info', message: `The step ${detail.step} failed and was left out. ${message}` }
  }
  const packaged = packageIn(functionNamed(workspace, detail.name))?.name ?? detail.name
  return {
    ...at,
    severity: 'warning',
    message:
      `The step ${detail.step} was not run, because Patchbay has no ${packaged || 'function'} of its own. What it would ` +
      'compose or change is missing, and the XR stays unready. Run it with crossplane render, and paste the output ' +
      'into a FunctionOutput.',
  }
}

/** Supplied output is that of the whole pipeline so far, so the steps before it make no difference. */
function callsThatCount(reconcile: Step): Step<'function'>[] {
  const calls = finalCalls(reconcile)
  return calls.slice(
    Math.max(
      calls.findLastIndex(({ fidelity }) => fidelity === 'supplied'),
      0,
    ),
  )
}

const gaps: Rule = function* ({ trace, workspace }) {
  for (const call of lastReconciles(trace).flatMap(callsThatCount)) {
    if (call.outcome === 'not-run') yield notRun(call, workspace)
    else if (call.fidelity === 'supplied' && call.outcome === 'applied') {
      yield {
        code: 'function-output-supplied',
        severity: 'info',
        message: `The output of the step ${call.detail.step} is supplied. It does not follow edits to the XR or to this or earlier steps.`,
        source: fieldRange(call.detail.node.at('step')),
        step: call.id,
      }
    }
  }
}

function problemWith(
  { value, source }: Document,
  steps: readonly string[],
  xrs: ReadonlySet<string>,
): Omit<Diagnostic, 'code' | 'severity'> | undefined {
  const step = stringAt(value, 'step') ?? ''
  if (!steps.includes(step)) {
    const meant = nearestName(step, steps)
    return {
      message: `No pipeline has a step named "${step}", so this output is not used.${meant ? ` Write ${meant}.` : ''}`,
      source: fieldRange(source.at('step')),
      fix: meant === undefined ? undefined : fixOf(`Change it to ${meant}`, replaceValue(source.at('step'), meant)),
    }
  }
  const { fromRound = 1n, composite } = value
  if (typeof fromRound !== 'bigint' || fromRound < 1n) {
    return { message: 'fromRound must be a whole number, from 1.', source: fieldRange(source.at('fromRound')) }
  }
  if (composite === undefined || xrs.size === 0 || (typeof composite === 'string' && xrs.has(composite)))
    return undefined
  const message = `No XR matches this, so the output is not used. Write one of ${[...xrs].slice(0, 4).join(', ')}.`
  return { message, source: fieldRange(source.at('composite')) }
}

/** A `FunctionOutput` that names nothing, or a round that never comes. */
const unusedOutput: Rule = function* ({ trace, workspace, mode }) {
  const supplied = documentsOf(workspace, 'supplied')
  if (supplied.length === 0) return
  const steps = documentsOf(workspace, 'composition')
    .flatMap(stepsOf)
    .map(({ name }) => name)
  const refs = mode === 'render' ? [] : stepsOfKind(trace, 'function').flatMap(({ subject }) => subject?.ref ?? [])
  const xrs = new Set(refs.flatMap(({ kind, name }) => [kind, `${kind}/${name}`]))
  const rounds = stepsOfKind(trace, 'round').length
  for (const output of supplied) {
    const problem = problemWith(output, steps, xrs)
    if (problem !== undefined) yield { ...problem, code: 'supplied-output-invalid', severity: 'error' }
    else if (rounds > 0 && Number(output.value.fromRound ?? 1) > rounds) {
      const message = `The run ends after round ${rounds}, so this output is never used. Start it earlier.`
      yield {
        code: 'supplied-output-unused',
        severity: 'warning',
        message,
        source: fieldRange(output.source.at('fromRound')),
      }
    }
  }
}

export const rules: readonly Rule[] = [gaps, unusedOutput]
