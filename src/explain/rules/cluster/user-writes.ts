import { spellPath, type Path } from '../../../go/path.ts'
import { fixOf } from '../../../kube/yaml/edit.ts'
import { setScenarioSetting } from '../../../simulate/scenario/edit.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import { fieldRange, type SourceNode, type SourceRange } from '../../../trace/source.ts'
import type { Step } from '../../../trace/step.ts'
import type { Rule, Run } from '../../rule.ts'
import { advise, adviseUnknown } from './advice.ts'
import { phasesOf } from './last-round.ts'

function nodeAt({ detail }: Step<'event'>, path: Path): SourceNode | undefined {
  return detail.node?.at(...(detail.type === 'status' ? path.slice(1) : path))
}

/** A field that is absent is shown at its parent's key. */
function rangeOf(node: SourceNode | undefined): SourceRange | undefined {
  return node && (node.exact ? fieldRange(node) : (node.keyRange ?? node.at('kind').range))
}

function* ofEvent(event: Step<'event'>, run: Run): Iterable<Diagnostic> {
  const what = `${event.subject?.ref.kind} ${event.subject?.ref.name}`.trim()
  const stages = [event, ...event.children]
    .flatMap(({ children }) => children)
    .filter((step) => step.kind === 'admission')
  const isRefused = event.outcome === 'failed'
  const goOn = isRefused
    ? fixOf('Go on as if it were accepted', setScenarioSetting(run.workspace, ['admission'], 'lenient'))
    : undefined
  for (const { id, detail } of stages) {
    for (const problem of detail.problems) {
      const [node, advice] = [nodeAt(event, problem.path), advise(detail, problem)]
      yield {
        code: 'object-refused',
        severity: isRefused ? 'error' : 'warning',
        message:
          `${isRefused ? 'The API server refuses' : 'A real API server would refuse'} ${what}: ${problem.message}. ${advice?.text ?? ''}`.trim(),
        source: rangeOf(node),
        step: id,
        fix: (node && advice?.fix?.(node)) ?? goOn,
      }
    }
    const refused = new Set(stages.flatMap((stage) => stage.detail.problems.map(({ path }) => spellPath(path))))
    for (const path of detail.stage === 'prune' ? detail.paths.filter((item) => !refused.has(spellPath(item))) : []) {
      const [node, advice] = [nodeAt(event, path), adviseUnknown(detail, path)]
      const message = `The API server drops ${spellPath(path)} from ${what}, as its ${detail.definedBy ?? 'kind'} does not declare it. ${advice.text}`
      yield {
        code: 'field-pruned',
        severity: 'warning',
        message,
        source: rangeOf(node),
        step: id,
        fix: node && advice.fix?.(node),
      }
    }
  }
  if (!isRefused || event.diagnostics.length > 0) return
  const where = { source: rangeOf(event.detail.node?.at('kind')), step: event.id }
  if (stages.some(({ outcome }) => outcome === 'failed')) {
    const message = `This write to ${what} was refused, so nothing follows from it. To see what would, set admission: lenient in the Scenario.`
    yield { ...where, code: 'write-not-stored', severity: 'info', message, fix: goOn }
  } else
    yield {
      ...where,
      code: 'object-refused',
      severity: 'error',
      message: `${what} cannot be applied: ${event.message}.`,
    }
}

/** What the API server refused or dropped of the user's own objects and events. */
function* userWrites(run: Run): Iterable<Diagnostic> {
  for (const phase of phasesOf(run.trace)) {
    for (const step of phase.children) if (step.kind === 'event') yield* ofEvent(step, run)
  }
}

export const rules: readonly Rule[] = [userWrites]
