import { NESTS_ITSELF } from '../../../compose/nesting.ts'
import { stubFix } from '../../../compose/stub.ts'
import { spellPath, type Path } from '../../../go/path.ts'
import { controllerOf, nameOf } from '../../../kube/object.ts'
import { fixOf, renameKey } from '../../../kube/yaml/edit.ts'
import type { FindingCode } from '../../../trace/codes.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import type { SourceRange } from '../../../trace/source.ts'
import { childrenOfKind, stepsOfKind, type Step } from '../../../trace/step.ts'
import { listNames, nearestName, withArticle } from '../../../trace/wording.ts'
import { documentsOf } from '../../../workspace/workspace.ts'
import { sourceOf } from '../../origin.ts'
import type { Rule, Run } from '../../rule.ts'
import { lastReconciles } from './last-reconciles.ts'

type Explanation = Omit<Diagnostic, 'severity' | 'step'> & Partial<Pick<Diagnostic, 'severity'>>

const NO_NAMESPACE = 'an empty namespace may not be set'
const NO_VALUE_ADVICE =
  'A template printed <no value> for a field that is not set. If that is read from an observed resource, guard it with {{ with }}: until a reconcile succeeds, there is none.'

/** From a step down through its last failed child, and that one's, to where the failure began. */
function failedChain(step: Step): Step[] {
  const child = step.children.findLast(({ outcome, kind }) => outcome === 'failed' && kind !== 'conditions')
  const next = child ?? step.children.findLast(({ outcome }) => outcome === 'failed')
  if (next !== undefined) return [step, ...failedChain(next)]
  // A Required patch that only waits for its source still fails a native reconcile.
  const last = step.children.at(-1)
  return last?.kind === 'patch' && last.outcome === 'waiting' ? [step, last] : [step]
}

function sourceInSubject({ timeline }: Run, step: Step, path: Path): SourceRange | undefined {
  return step.subject && sourceOf(timeline, step.subject, path, timeline.after(step))
}

/** The field of its subject that a step failed over, as far as its message tells. */
function fieldAtFault({ kind, message = '' }: Step): Path {
  if (message.includes('invalid name')) return ['metadata', 'name']
  if (message.includes('already controlled')) return ['metadata', 'ownerReferences']
  return kind === 'apply-status' ? ['status'] : ['kind']
}

function sourceOfFailure(run: Run, chain: readonly Step[]): SourceRange | undefined {
  for (const step of chain.toReversed()) {
    // A failed request wrote nothing, so what was sent is traced from the document that its step read.
    const sent = step.kind === 'apply' || step.kind === 'apply-status' ? step.reads[0]?.place : undefined
    const [path, moment] = [fieldAtFault(step), run.timeline.after(step)]
    const isOwn = step.kind === 'adopt' || step.kind === 'reconcile'
    const source =
      (sent && sourceOf(run.timeline, sent, path, moment)) ??
      (step.kind === 'select'
        ? step.reads.flatMap((read) => sourceInSubject(run, step, read.path) ?? []).at(-1)
        : undefined) ??
      step.source ??
      (isOwn ? sourceInSubject(run, step, path) : undefined)
    if (source !== undefined) return source
  }
  return undefined
}

function badInput({ detail: { path, node, known }, message, source }: Step<'input'>): Explanation {
  const code = 'function-input-invalid'
  const field = spellPath(path)
  if (known === undefined) {
    return { code, source, message: `The function refuses its input, because ${field} has the wrong type: ${message}.` }
  }
  const meant = nearestName(String(path.at(-1)), known)
  const advice = meant === undefined ? `The fields here are ${listNames(known, 'and', 12)}.` : `Write ${meant}.`
  return {
    code,
    source,
    message: `The function refuses its input, because it has no field ${field}. ${advice}`,
    fix: meant === undefined ? undefined : fixOf(`Rename it to ${meant}`, renameKey(node, meant)),
  }
}

function missingSecret({ detail: { name, secret }, source }: Step<'credential'>, { workspace }: Run): Explanation {
  const where = secret.namespace === undefined ? '' : ` in the namespace ${secret.namespace}`
  const selector = { ...secret, matchName: secret.name }
  return {
    code: 'credential-missing',
    source,
    message: `The credential ${name} needs the Secret ${secret.name}${where}, and there is none. Paste it, or start from a stub.`,
    fix: stubFix(selector, { data: {} }, 'credentials', source?.file, workspace),
  }
}

/** A resource that was sent with no namespace stays in the XR's references, and then cannot even be read. */
function missingNamespace(run: Run, reconcile: Step): Explanation | undefined {
  const sent = stepsOfKind(run.trace, 'apply').findLast(
    ({ id, message, parent }) =>
      id < reconcile.id && message?.includes(NO_NAMESPACE) && parent?.title === reconcile.title,
  )
  if (sent === undefined) return undefined
  const isNative = sent.parent?.children.every(({ kind }) => kind !== 'function')
  const cure = isNative
    ? 'spec.resources cannot keep a namespaced resource: wrap it in a provider-kubernetes Object, or use a pipeline.'
    : 'Give it a metadata.namespace, or make the XR namespaced.'
  return {
    code: 'namespace-missing',
    source: sourceOfFailure(run, [sent]),
    message: `${sent.detail.name} is ${withArticle(sent.subject?.ref.kind ?? 'kind')}, which needs a namespace, and has none. The XR now fails on every reconcile. ${cure}`,
  }
}

/** What to do about an error of Crossplane's own, where its words do not say. */
const ADVICE: readonly (readonly [marker: string, code: FindingCode, advice: string])[] = [
  [NESTS_ITSELF, 'composition-nests-itself', 'Compose another kind here, or select another Composition for it.'],
  ['cannot get Composition:', 'composition-missing', 'Paste that Composition, or correct the name.'],
  [
    'no compatible Compositions',
    'composition-missing',
    'Paste one for this apiVersion and kind, with any labels that the XR selects.',
  ],
  [
    'which Crossplane 2 does not have',
    'native-mode-removed',
    'Convert it to a pipeline, or set crossplane: v1 in the Scenario.',
  ],
]

function explain(run: Run, reconcile: Step, chain: readonly Step[]): Explanation {
  const cause = chain.at(-1)
  if (cause?.kind === 'input') return badInput(cause)
  if (cause?.kind === 'credential') return missingSecret(cause, run)
  // An XR that a claim made has no text of its own.
  const composition = childrenOfKind(reconcile, 'select')[0]?.detail.node
  const source = sourceOfFailure(run, chain) ?? composition?.at('spec', 'compositeTypeRef').keyRange
  const error = reconcile.message ?? ''
  const unreadable = error.includes(NO_NAMESPACE) ? missingNamespace(run, reconcile) : undefined
  if (unreadable !== undefined) return unreadable
  const message = `${reconcile.subject?.ref.kind} ${reconcile.subject?.ref.name} fails to reconcile: ${error}`
  const isOwn = chain.every(({ kind }) => kind === 'reconcile' || kind === 'select')
  const [, code = 'reconcile-failed', advice] = ADVICE.find(([marker]) => isOwn && error.includes(marker)) ?? []
  if (error.includes('"<no value>"')) return { code, source, message: `${message} ${NO_VALUE_ADVICE}` }
  if (isOwn && isComposedElsewhere(run, reconcile)) {
    const note = `The nested ${reconcile.subject?.ref.kind} cannot reconcile here: ${error}. Paste its Composition to see what it composes.`
    return { code, source, severity: 'info', message: note }
  }
  return { code, source, message: advice === undefined ? message : `${message}. ${advice}` }
}

/** Whether a nested XR names a Composition that is like none here, and so is most likely in a file that was not pasted. */
function isComposedElsewhere({ timeline, workspace }: Run, { subject, message = '', start }: Step): boolean {
  const name = /cannot get Composition: \S+ "(.*)" not found/.exec(message)?.[1]
  const xr = subject && timeline.documentAt(subject, start)
  if (name === undefined || xr === undefined || controllerOf(xr) === undefined) return false
  const pasted = documentsOf(workspace, 'composition').map(({ value }) => nameOf(value))
  return nearestName(name, pasted) === undefined
}

/** A status comes in a later round, or from a controller that we lack. The patch has a finding of its own. */
function waitsForStatus(cause: Step | undefined): boolean {
  return cause?.kind === 'patch' && cause.outcome === 'waiting' && cause.reads.at(-1)?.path[0] === 'status'
}

/** Why an XR or a claim still fails to reconcile when its phase ends. */
const failures: Rule = function* (run) {
  for (const reconcile of lastReconciles(run.trace)) {
    if (reconcile.outcome !== 'failed') continue
    const chain = failedChain(reconcile)
    const cause = chain.at(-1)
    yield { severity: waitsForStatus(cause) ? 'info' : 'error', ...explain(run, reconcile, chain), step: cause?.id }
  }
}

export const rules: readonly Rule[] = [failures]
