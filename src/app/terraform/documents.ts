import type { KindFacts } from '../../catalog/kind.ts'
import type { Run } from '../../explain/rule.ts'
import { configAt } from '../../explain/terraform-config.ts'
import type { Moment } from '../../explain/timeline.ts'
import { goMessage } from '../../go/error.ts'
import { startsWith, withValueAt, type Path } from '../../go/path.ts'
import { jsonEqual, type Value, type ValueMap } from '../../go/value.ts'
import { nameOf, refOf, type KubeObject } from '../../kube/object.ts'
import { planLines, type PlanLine } from '../../terraform/plan/notation.ts'
import { masked, sensitivityOf } from '../../terraform/sensitive.ts'
import { stateFile } from '../../terraform/state-file.ts'
import { inCluster } from '../../trace/place.ts'
import type { Fidelity } from '../../trace/step.ts'
import { listNames } from '../../trace/wording.ts'
import type { CodeLine } from '../ui/Code.tsx'
import type { History } from './history.ts'
import { jsonLines } from './json-lines.ts'

// The three documents of the pane. This runs in the worker.

export interface AttributeLine extends CodeLine {
  /** The Terraform attribute on the line, if it has one. */
  readonly attribute: Path | undefined
}

export interface TerraformDocument {
  readonly lines: readonly AttributeLine[]
  readonly fidelity: Fidelity
  readonly hasSecrets: boolean
  /** What to know before reading it, or why there is nothing to read. */
  readonly note?: string | undefined
  readonly error?: string | undefined
}

export interface DocumentSubject {
  readonly run: Run
  readonly facts: KindFacts
  readonly resource: KubeObject
  readonly moment: Moment
  readonly history: History | undefined
  readonly reveal: boolean
}

function nothing(note: string): TerraformDocument {
  return { lines: [], fidelity: 'not-run', hasSecrets: false, note }
}

/** A JSON file that holds `values` at `prefix`. */
function fileAround(
  { facts, reveal }: DocumentSubject,
  values: ValueMap,
  prefix: Path,
  wrap: (shown: ValueMap) => Value,
): Pick<TerraformDocument, 'lines' | 'hasSecrets'> {
  const hidden = masked(values, sensitivityOf(facts))
  const lines = jsonLines(wrap(reveal ? values : hidden)).map(({ text, path }) => {
    const isInside = path.length > prefix.length && startsWith(path, prefix)
    return { text, attribute: isInside ? path.slice(prefix.length) : undefined }
  })
  return { lines, hasSecrets: !jsonEqual(hidden, values) }
}

export function configDocument(subject: DocumentSubject): TerraformDocument {
  const { run, facts, history } = subject
  const { connect, reconcile, validation } = history ?? {}
  const moment = connect?.start ?? subject.moment
  const resource = (connect && run.timeline.documentAt(inCluster(connect.subject!.ref), moment)) ?? subject.resource
  const fidelity = facts.generic ? 'generic' : 'exact'
  const held = reconcile?.message === undefined ? '' : `: ${reconcile.message}`
  const note = connect ? undefined : `Converted as it stands. The provider has not used these values yet${held || '.'}`
  try {
    const { block, file } = configAt(run, facts, resource, moment)
    const prefix = ['resource', facts.schema.type, nameOf(resource)]
    const shown = fileAround(subject, block, prefix, (values) => withValueAt(file, prefix, values))
    return { ...shown, fidelity, note, error: validation?.message }
  } catch (error) {
    return { lines: [], fidelity, hasSecrets: false, error: goMessage(error) }
  }
}

export function stateDocument(subject: DocumentSubject): TerraformDocument {
  const { run, facts, resource, moment, history } = subject
  const state = run.timeline.documentAt({ store: 'state', ref: refOf(resource) }, moment)
  if (state === undefined) return nothing('Terraform has no state for it at this step.')
  const prefix = ['resources', 0, 'instances', 0, 'attributes']
  const shown = fileAround(subject, state, prefix, (values) => stateFile(facts, resource, values))
  return { ...shown, fidelity: history?.refresh?.fidelity ?? 'generic' }
}

const UNREMARKABLE = /(\(known after apply\)|= (false|0|""|\[\]|\{\}) -> null)$/

/** What is merely unknown, or a zero that goes, gets no colour, so that the user's own changes stand out. */
function markOf({ sign, text, path }: PlanLine): CodeLine['mark'] {
  if (sign === ' ' || path.length === 0 || UNREMARKABLE.test(text)) return undefined
  if (sign === '-' || text.endsWith('# forces replacement')) return 'removed'
  return sign === '+' ? 'added' : 'changed'
}

export function planDocument({ facts, resource, history, reveal }: DocumentSubject): TerraformDocument {
  const step = history?.plan
  if (step === undefined) return nothing('Terraform has made no plan for it by this step.')
  const { plan } = step.detail
  const state = step.reads.find(({ place }) => place.store === 'state')?.document
  const isSensitive = sensitivityOf(facts)
  const hides = reveal ? (): boolean => false : isSensitive
  const lines = planLines(plan, { schema: facts.schema, name: nameOf(resource), state, hides })
  const causes = [...new Set(plan.replacements.map(({ path }) => String(path[0])))]
  return {
    lines: lines.map((line) => ({
      text: line.text,
      mark: markOf(line),
      continued: true,
      attribute: line.path.length > 0 ? line.path : undefined,
    })),
    fidelity: facts.generic ? 'generic' : 'modelled',
    hasSecrets: lines.some(({ path }) => isSensitive(path)),
    error:
      plan.action === 'replace'
        ? `${listNames(causes)} cannot change in place. Upjet never replaces a resource, so it applies none of this plan.`
        : undefined,
  }
}
