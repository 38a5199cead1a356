import { mapAt, spellPath, stringAt, type Path } from '../../../go/path.ts'
import { conditionOf } from '../../../kube/conditions.ts'
import { isDeleting } from '../../../kube/object.ts'
import { cannotBeDestroyed } from '../../../terraform/problem.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import { lastBelow, type Step } from '../../../trace/step.ts'
import type { Run } from '../../rule.ts'
import { invalidConfig } from './invalid-config.ts'
import { refusedReplacement } from './replacement.ts'
import { composes, concludedPhases, sourceAt, specPathOf, standingsOf, type Standing } from './standing.ts'
import { unresolvedReference } from './unresolved.ts'

const CONNECTION_SECRET = ['spec', 'writeConnectionSecretToRef']

/** Where the text is to blame for an event's reason, when it is not the resource as a whole. */
const BLAMED: Readonly<Record<string, readonly string[]>> = {
  CannotUseInvalidManagementPolicy: ['spec', 'managementPolicies'],
  CannotPublishConnectionDetails: CONNECTION_SECRET,
}

/** Why each managed resource that is not Synced when a phase ends is not. */
export function* failures(run: Run): Iterable<Diagnostic> {
  const [last] = concludedPhases(run)
  for (const standing of standingsOf(run)) {
    const synced = conditionOf(standing.object, 'Synced')
    if (synced?.status !== 'False' || standing.phase.detail.verdict === 'settled') continue
    const findings = synced.reason === 'ReconcilePaused' ? [paused(standing)] : explain(standing, synced.message ?? '')
    // A failure that a later event ends is part of the story, and not the run's result.
    for (const finding of findings) {
      yield finding.severity === 'error' && standing.phase !== last ? { ...finding, severity: 'warning' } : finding
    }
  }
}

function explain(standing: Standing, error: string): Diagnostic[] {
  const causes = unresolvedReference(standing) ?? invalidConfig(standing) ?? refusedReplacement(standing)
  const findings = causes ?? [
    refusedByCloud(standing) ?? tainted(standing, error) ?? unnamedSecret(standing) ?? otherFailure(standing, error),
  ]
  return isDeleting(standing.object) ? [...findings, deletionBlocked(standing)] : findings
}

function refusedByCloud(standing: Standing): Diagnostic | undefined {
  const write = lastBelow(standing.operation, 'cloud-write') ?? lastBelow(standing.pass, 'cloud-write')
  if (write?.outcome !== 'failed') return undefined
  const { action, attribute } = write.detail
  const path = attribute === undefined ? undefined : specPathOf(standing, [attribute])
  const refuses = `The cloud refuses to ${action} ${standing.name}: ${write.detail.refusal ?? write.message}.`
  const finding = { code: 'cloud-refuses', step: write.id } as const
  const patch = path && idlePatch(standing, path)
  if (patch === undefined) {
    const message = path === undefined ? refuses : `${refuses} See ${spellPath(path)}.`
    return { ...finding, severity: 'error', message, source: sourceAt(standing, path) }
  }
  return { ...finding, ...blamePatch(patch, refuses) }
}

/** The Terraform CLI plans to replace an object whose creation failed halfway, whatever its arguments are by now. */
function tainted(standing: Standing, error: string): Diagnostic | undefined {
  const { run, ref, name, facts, end } = standing
  if (!error.includes(cannotBeDestroyed(facts.schema.type, ref.name).summary)) return undefined
  const write = run.timeline
    .history({ store: 'state', ref })
    .findLast(({ step, index }) => index < end && step.kind === 'cloud-write')?.step
  if (write?.kind !== 'cloud-write' || write.detail.refusal === undefined) return undefined
  const { refusal, attribute } = write.detail
  return {
    code: 'cloud-refuses',
    severity: 'error',
    message:
      `Creating ${name} failed halfway: ${refusal}. Terraform marks such an object as tainted and plans to replace it, ` +
      'which Upjet refuses. Correct the spec, then restart the provider or delete the resource.',
    source: sourceAt(standing, attribute === undefined ? undefined : specPathOf(standing, [attribute])),
    step: write.id,
  }
}

function blamePatch({ detail, source }: Step<'patch'>, lead: string): Omit<Diagnostic, 'code'> {
  const from = detail.from[detail.missing ?? 0] ?? ''
  // A status may be empty only because we do not model it. If it is a mistake, the patch has its own finding.
  const severity = from.startsWith('status.') ? 'info' : 'error'
  return { severity, message: `${lead} The patch that should set it finds no ${from}.`, source }
}

/** A base often gives the connection Secret's namespace, and leaves its name to a patch. */
function unnamedSecret(standing: Standing): Diagnostic | undefined {
  const path = [...CONNECTION_SECRET, 'name']
  if (mapAt(standing.object, ...CONNECTION_SECRET) === undefined || stringAt(standing.object, ...path)) return undefined
  const finding = { code: 'managed-resource-fails', step: standing.pass.id } as const
  const message = `${standing.name} has no ${spellPath(path)}, which its CRD requires, so it never becomes Synced.`
  const patch = idlePatch(standing, path)
  if (patch !== undefined) return { ...finding, ...blamePatch(patch, message) }
  return { ...finding, severity: 'error', message, source: sourceAt(standing, CONNECTION_SECRET) }
}

/** The patch that would set a field of a composed resource, had its source a value in the last round. */
function idlePatch(standing: Standing, path: Path): Step<'patch'> | undefined {
  const { run, pass } = standing
  return run.trace.steps.slice(pass.parent?.id, pass.id).find((step): step is Step<'patch'> => {
    if (step.kind !== 'patch' || step.detail.missing === undefined || step.detail.to !== spellPath(path)) return false
    return composes(step, standing)
  })
}

function otherFailure(standing: Standing, error: string): Diagnostic {
  const reason = lastBelow(standing.pass, 'managed-event')?.detail.reason ?? ''
  return {
    code: 'managed-resource-fails',
    severity: 'error',
    message: `${standing.name} fails on every reconcile: ${error}`,
    source: sourceAt(standing, BLAMED[reason]),
    step: standing.pass.id,
  }
}

function deletionBlocked(standing: Standing): Diagnostic {
  const id = stringAt(standing.state, 'id')
  return {
    code: 'deletion-blocked',
    severity: 'error',
    message:
      `${standing.name} cannot be deleted${id ? `, and "${id}" stays in the cloud` : ''}: the provider observes before ` +
      'it deletes, and fails before it gets there.',
    source: sourceAt(standing),
    step: standing.pass.id,
  }
}

function paused(standing: Standing): Diagnostic {
  const byPolicy = standing.policy.paused
  return {
    code: 'managed-resource-paused',
    severity: 'info',
    message: `${standing.name} is paused by ${byPolicy ? 'its empty managementPolicies' : 'crossplane.io/paused'}, so it is neither synced nor deleted.`,
    source: sourceAt(
      standing,
      byPolicy ? ['spec', 'managementPolicies'] : ['metadata', 'annotations', 'crossplane.io/paused'],
    ),
    step: standing.pass.id,
  }
}
