import { spellPath, type Path } from '../../../go/path.ts'
import { propertiesOf, schemaAt } from '../../../kube/schema/schema.ts'
import type { Diagnostic, Severity } from '../../../trace/diagnostic.ts'
import type { Problem } from '../../../trace/kinds/cluster.ts'
import { isSamePlace } from '../../../trace/place.ts'
import type { SourceRange } from '../../../trace/source.ts'
import { enclosing, stepsOfKind, type Step } from '../../../trace/step.ts'
import { listNames, nearestName } from '../../../trace/wording.ts'
import { sourceOf } from '../../origin.ts'
import type { Rule, Run } from '../../rule.ts'
import { advise, adviseUnknown, declareInXrd } from './advice.ts'
import { lastRoundOf, phasesOf } from './last-round.ts'

// What the API server refused or dropped of the writes that Crossplane made for a Composition.

type Admission = Step<'admission'>

const OWN_STATUS = ['conditions', 'connectionDetails', 'claimConditionTypes']

/** The base, patch or template line behind a field of the object that was sent. */
function sourceOfField(step: Admission, path: Path, { timeline }: Run): SourceRange | undefined {
  for (let above = step.parent; above !== undefined && above.kind !== 'reconcile'; above = above.parent) {
    const read = above.reads.find((candidate) => candidate.path.length === 0)
    const source = (read && sourceOf(timeline, read.place, path, step.start)) ?? above.source
    if (source !== undefined) return source
  }
  return step.subject && sourceOf(timeline, step.subject, path, step.start)
}

/** Whose write it is: an XR's to itself, or to what it composes or its claim's to it. */
function writerOf(step: Admission): 'own' | 'other' | undefined {
  const reconcile = enclosing(step, 'reconcile')
  if (reconcile?.detail.controller !== 'composite' && reconcile?.detail.controller !== 'claim') return undefined
  return reconcile.subject && step.subject && isSamePlace(reconcile.subject, step.subject) ? 'own' : 'other'
}

/** Generated names stay out of a message, so that it is the same in every round. */
function nameOf(step: Admission): string {
  const [kind, name] = [step.subject?.ref.kind, enclosing(step, 'apply')?.detail.name]
  return name === undefined ? `the ${kind}` : `${name} (${kind})`
}

function undeclaredStatus(step: Admission, path: Path, effect: string): Pick<Diagnostic, 'message' | 'fix'> {
  const declared = Object.keys(propertiesOf(schemaAt(step.detail.schema, path.slice(0, -1))) ?? {}).filter(
    (key) => !OWN_STATUS.includes(key),
  )
  const nearest = nearestName(String(path.at(-1)), declared)
  const { text, fix } = declareInXrd(step.detail, path)
  const has = declared.length > 0 ? ` (it has ${listNames(declared)})` : ''
  const lead = `This writes ${spellPath(path)}, which the ${step.subject?.ref.kind} XRD does not declare${has}. ${effect}`
  return nearest === undefined ? { message: `${lead} ${text}`, fix } : { message: `${lead} Write ${nearest}.` }
}

function refusal(step: Admission, problem: Problem): Pick<Diagnostic, 'code' | 'message' | 'fix'> {
  const said = `${problem.message}. ${advise(step.detail, problem)?.text ?? ''}`.trim()
  if (writerOf(step) !== 'own' || enclosing(step, 'request')?.detail.subresource !== 'status') {
    return { code: 'resource-refused', message: `The API server refuses ${nameOf(step)}: ${said}` }
  }
  const effect = "The API server refuses the whole write, so all of the XR's status freezes, and no condition says so."
  if (problem.type === 'unknown' && problem.path[0] === 'status')
    return { code: 'status-frozen', ...undeclaredStatus(step, problem.path, effect) }
  return { code: 'status-frozen', message: `${spellPath(problem.path)} does not fit the XRD. ${effect} ${said}` }
}

/** A refusal counts once a phase has ended with it. It is only a warning if a later event puts an end to it. */
function* refusedWrites(run: Run): Iterable<Diagnostic> {
  for (const [index, phase] of phasesOf(run.trace).toReversed().entries()) {
    const severity: Severity = index === 0 ? 'error' : 'warning'
    for (const step of lastRoundOf(phase, run.trace)) {
      if (step.kind !== 'admission' || step.outcome !== 'failed' || writerOf(step) === undefined) continue
      for (const problem of step.detail.problems) {
        yield { ...refusal(step, problem), severity, source: sourceOfField(step, problem.path, run), step: step.id }
      }
    }
  }
}

function* prunedWrites(run: Run): Iterable<Diagnostic> {
  const seen = new Set<string>()
  for (const step of stepsOfKind(run.trace, 'admission')) {
    if (step.detail.stage !== 'prune' || enclosing(step, 'reconcile')?.detail.controller !== 'composite') continue
    for (const path of step.detail.paths) {
      const key = `${enclosing(step, 'reconcile')?.title} ${nameOf(step)} ${spellPath(path)}`
      if (seen.has(key)) continue
      seen.add(key)
      const where = { severity: 'warning', source: sourceOfField(step, path, run), step: step.id } as const
      if (writerOf(step) === 'own' && path[0] === 'status') {
        yield {
          ...where,
          code: 'status-pruned',
          ...undeclaredStatus(step, path, 'The API server drops it in silence.'),
        }
      } else {
        const why = `as its ${step.detail.definedBy ?? 'kind'} does not declare it. ${adviseUnknown(step.detail, path).text}`
        yield {
          ...where,
          code: 'field-pruned',
          message: `The API server drops ${spellPath(path)} from ${nameOf(step)}, ${why}`,
        }
      }
    }
  }
}

export const rules: readonly Rule[] = [refusedWrites, prunedWrites]
