import { typeOf } from '../kube/object.ts'
import type { Diagnostic, Severity } from '../trace/diagnostic.ts'
import type { TypeRef } from '../trace/place.ts'
import type { StepKind } from '../trace/step.ts'
import type { Rule, Run } from './rule.ts'
import { weigh } from './weigh.ts'

interface RuleSet {
  /** The set is loaded only for a trace that has a step of one of these kinds. */
  readonly when: readonly StepKind[]
  readonly load: () => Promise<{ readonly rules: readonly Rule[] }>
}

const RULE_SETS: readonly RuleSet[] = [
  { when: ['base', 'patch', 'validation'], load: () => import('./rules/patches/index.ts') },
  { when: ['template'], load: () => import('./rules/templates/index.ts') },
  { when: ['rule'], load: () => import('./rules/functions/index.ts') },
  { when: ['run'], load: () => import('./rules/pipeline/index.ts') },
  { when: ['phase'], load: () => import('./rules/cluster/index.ts') },
  { when: ['run'], load: () => import('./rules/terraform/index.ts') },
  { when: ['connect'], load: () => import('./rules/provider/index.ts') },
]

const RANK: Readonly<Record<Severity, number>> = { error: 0, warning: 1, info: 2 }

/** All that there is to say about a run, each thing once: the gravest first, then in the order of the text. */
export async function findingsOf(run: Run): Promise<Diagnostic[]> {
  const kinds = new Set(run.trace.steps.map((step) => step.kind))
  const sets = await Promise.all(
    RULE_SETS.filter(({ when }) => when.some((kind) => kinds.has(kind))).map(({ load }) => load()),
  )
  await lookUpKinds(run)
  const all = [
    ...run.workspace.diagnostics,
    ...run.trace.steps.flatMap((step) => step.diagnostics),
    ...sets.flatMap(({ rules }) => rules).flatMap((rule) => [...rule(run)]),
  ]
  const distinct = new Map<string, Diagnostic>()
  for (const diagnostic of weigh(run.trace, all)) {
    const { code, source, message } = diagnostic
    const key = `${code} ${source?.file} ${source?.start} ${message}`
    if (!distinct.has(key)) distinct.set(key, diagnostic)
  }
  const fileOrder = new Map(run.workspace.files.map(({ name }, index) => [name, index]))
  const fileOf = ({ source }: Diagnostic): number => fileOrder.get(source?.file ?? '') ?? fileOrder.size
  return [...distinct.values()].sort(
    (a, b) =>
      RANK[a.severity] - RANK[b.severity] || fileOf(a) - fileOf(b) || (a.source?.start ?? 0) - (b.source?.start ?? 0),
  )
}

async function lookUpKinds({ trace, catalog }: Run): Promise<void> {
  const types = new Map<string, TypeRef>()
  for (const { place, after } of trace.writes) {
    if (after === undefined || (place.store !== 'cluster' && place.store !== 'desired')) continue
    const type = typeOf(after)
    types.set(`${type.apiVersion} ${type.kind}`, type)
  }
  await Promise.all([...types.values()].map(({ apiVersion, kind }) => catalog.lookup(apiVersion, kind)))
}
