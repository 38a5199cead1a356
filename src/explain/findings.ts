import { loadOnce } from '../go/load-once.ts'
import type { ValueMap } from '../go/value.ts'
import { typeOf } from '../kube/object.ts'
import type { Diagnostic } from '../trace/diagnostic.ts'
import type { TypeRef } from '../trace/place.ts'
import type { StepKind } from '../trace/step.ts'
import type { Rule, RuleSet, Run } from './rule.ts'
import { weigh } from './weigh.ts'

function ofKind(...kinds: StepKind[]): RuleSet['when'] {
  return (step) => kinds.includes(step.kind)
}

const RULE_SETS: readonly RuleSet[] = [
  { when: ofKind('base', 'patch', 'validation'), load: () => import('./rules/patches/index.ts') },
  { when: ofKind('template'), load: () => import('./rules/templates/index.ts') },
  { when: ofKind('rule'), load: () => import('./rules/functions/index.ts') },
  { when: ofKind('run'), load: () => import('./rules/pipeline/index.ts') },
  { when: ofKind('phase'), load: () => import('./rules/cluster/index.ts') },
  { when: ofKind('run'), load: () => import('./rules/terraform/index.ts') },
  { when: ofKind('connect', 'managed-event'), load: () => import('./rules/provider/index.ts') },
]

/** Errors, warnings, the notes about a step that holds the run up, and then the other notes. */
function rankOf({ trace }: Run, { severity, step }: Diagnostic): number {
  if (severity !== 'info') return severity === 'error' ? 0 : 1
  const outcome = step === undefined ? undefined : trace.steps[step]?.outcome
  return outcome === 'waiting' || outcome === 'failed' ? 2 : 3
}

/** All that there is to say about a run, each thing once: the gravest first, then in the order of the text. */
export async function findingsOf(run: Run): Promise<Diagnostic[]> {
  const [rules] = await Promise.all([rulesFor(run, RULE_SETS), lookUpKinds(run)])
  const all = [
    ...run.workspace.diagnostics,
    ...run.trace.steps.flatMap((step) => step.diagnostics),
    ...rules.flatMap((rule) => [...rule(run)]),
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
      rankOf(run, a) - rankOf(run, b) || fileOf(a) - fileOf(b) || (a.source?.start ?? 0) - (b.source?.start ?? 0),
  )
}

async function lookUpKinds({ trace, catalog }: Run): Promise<void> {
  const types = new Map<string, TypeRef>()
  let last: ValueMap | undefined
  for (const { place, after } of trace.writes) {
    if (after === undefined || (place.store !== 'cluster' && place.store !== 'desired')) continue
    if (after.kind === last?.kind && after.apiVersion === last?.apiVersion) continue
    last = after
    const type = typeOf(after)
    types.set(`${type.apiVersion} ${type.kind}`, type)
  }
  await Promise.all([...types.values()].map(({ apiVersion, kind }) => catalog.lookup(apiVersion, kind)))
}

async function rulesFor(run: Run, sets: readonly RuleSet[]): Promise<Rule[]> {
  const needed = sets.filter(({ when }) => run.trace.steps.some(when))
  const loaded = needed.map(async ({ load }) => {
    const { rules, lazy = [] } = await loadOnce(load)
    return [...rules, ...(await rulesFor(run, lazy))]
  })
  return (await Promise.all(loaded)).flat()
}
