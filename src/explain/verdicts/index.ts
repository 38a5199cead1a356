import { cached } from '../../go/cached.ts'
import { groupBy } from '../../go/group-by.ts'
import { spellPath, valueAt } from '../../go/path.ts'
import { LineIndex } from '../../trace/lines.ts'
import type { SourceRange } from '../../trace/source.ts'
import { lastIdOf, type Step } from '../../trace/step.ts'
import { showValue } from '../../trace/wording.ts'
import { fileText } from '../../workspace/workspace.ts'
import type { Run } from '../rule.ts'
import { lossOf, type Loss } from './fate.ts'
import { describeParent, likelySource, missingSource } from './missing.ts'
import { causeOf, lastPasses, patchPasses, resourceOf, type PatchPass } from './passes.ts'

/** From the one that most needs a look. */
const VERDICTS = ['failed', 'waiting', 'discarded', 'overwritten', 'applied', 'skipped'] as const

type Verdict = (typeof VERDICTS)[number]

/** What the editor shows beside a patch, or beside a `type: PatchSet` entry. It is plain data. */
export interface PatchVerdict {
  readonly source: SourceRange
  readonly verdict: Verdict
  /** One short line, without the verdict's word. For `applied` it is the value. */
  readonly text: string
  /** The id of the step to jump to. */
  readonly step: number
}

type Judgement = Pick<PatchVerdict, 'verdict' | 'text'>

const LONGEST_VALUE = 45

const DISCARDS = {
  'outside-status': "outside the XR's status",
  crossplane: 'Crossplane sets this field',
  server: 'the API server drops this field',
}

function rangeKey({ file, start }: SourceRange): string {
  return `${start} ${file}`
}

class Judge {
  readonly #run: Run
  readonly #lines = new Map<string, LineIndex>()

  constructor(run: Run) {
    this.#run = run
  }

  patch(step: Step<'patch'>, pass: PatchPass): Judgement {
    if (step.outcome === 'failed') {
      return { verdict: 'failed', text: causeOf(step) }
    }
    const write = step.writes[0]
    if (write === undefined) return { verdict: step.outcome === 'waiting' ? 'waiting' : 'skipped', text: absence(step) }
    const loss = lossOf(step, pass)
    if (loss !== undefined) return { verdict: loss.kind, text: this.reason(loss) }
    return { verdict: 'applied', text: showValue(valueAt(write.after, write.paths?.[0] ?? []) ?? null, LONGEST_VALUE) }
  }

  private reason(loss: Loss): string {
    if (loss.kind === 'discarded') return DISCARDS[loss.why]
    const { step, origin } = loss.by
    const source = origin?.(loss.path) ?? step.source
    if (source === undefined) return `by ${step.title}`
    const lines = cached(this.#lines, source.file, () => new LineIndex(fileText(this.#run.workspace, source.file)))
    return `by line ${lines.lineAt(source.start)}`
  }
}

function absence(step: Step<'patch'>): string {
  const missing = missingSource(step)
  if (missing === undefined) return step.message ?? ''
  const likely = likelySource(missing)
  const parent = step.outcome === 'waiting' ? undefined : describeParent(missing)
  const nearest = likely === undefined ? parent : `nearest: ${spellPath(likely)}`
  const name = step.detail.from.length > 1 ? `${spellPath(missing.read.path)} ` : ''
  const absent = `${name}not set${step.outcome === 'waiting' ? ' yet' : ''}`
  return nearest === undefined ? absent : `${absent}; ${nearest}`
}

function worst(verdicts: readonly PatchVerdict[]): PatchVerdict {
  return verdicts.reduce((a, b) => (VERDICTS.indexOf(b.verdict) < VERDICTS.indexOf(a.verdict) ? b : a))
}

/** A `type: PatchSet` entry counts the verdicts of the patches that it brought in. */
function tally(source: SourceRange, verdicts: readonly PatchVerdict[]): PatchVerdict {
  const counts = [...groupBy(verdicts, ({ verdict }) => verdict)].map(([word, { length }]) => `${length} ${word}`)
  const all = verdicts.length === 1 ? '1 patch' : `${verdicts.length} patches`
  return { ...worst(verdicts), source, text: counts.length > 1 ? counts.join(', ') : all }
}

/** The patches of a template that never ran, because an earlier one failed or held the resource. */
function unreached(base: Step<'base'>, reached: ReadonlySet<string>): PatchVerdict[] {
  const isStopped = base.parent?.outcome !== 'applied' || base.detail.mode === 'native'
  return (isStopped ? base.detail.patches : [])
    .map(({ node }) => node.range)
    .filter((source) => !reached.has(rangeKey(source)))
    .map((source) => ({ source, verdict: 'skipped', text: 'not reached', step: base.parent?.id ?? base.id }))
}

function verdictsOfPass(pass: PatchPass, selected: Step, judge: Judge): PatchVerdict[] {
  const judged = pass
    .steps('patch')
    .map((step) => ({ step, verdict: { source: step.detail.node.range, ...judge.patch(step, pass), step: step.id } }))
  const patches = [...groupBy(judged, ({ verdict }) => rangeKey(verdict.source)).values()].map((uses) => {
    const own = uses.find(({ step }) => resourceOf(step) === resourceOf(selected))
    if (own !== undefined || uses.length === 1) return (own ?? uses[0]!).verdict
    const shown = worst(uses.map(({ verdict }) => verdict))
    const alike = uses.filter(({ verdict }) => verdict.verdict === shown.verdict && verdict.text === shown.text).length
    return alike === uses.length ? shown : { ...shown, text: `${shown.text} (${alike} of ${uses.length} uses)` }
  })
  const inlined = judged.flatMap(({ step: { detail }, verdict }) =>
    detail.via ? [{ entry: detail.via.source, verdict }] : [],
  )
  const entries = [...groupBy(inlined, ({ entry }) => rangeKey(entry)).values()].map((uses) =>
    tally(
      uses[0]!.entry,
      uses.map(({ verdict }) => verdict),
    ),
  )
  const reached = new Set([...patches, ...entries].map(({ source }) => rangeKey(source)))
  return [...patches, ...entries, ...pass.steps('base').flatMap((base) => unreached(base, reached))]
}

/**
 * One verdict for each patch's text, from each XR's last reconcile at or before a step. Text that serves several XRs
 * shows the latest. A PatchSet's patch shows the selected resource's verdict, or else the gravest.
 */
export function verdictsAt(run: Run, selected: Step): PatchVerdict[] {
  const end = lastIdOf(selected)
  const passes = lastPasses(
    patchPasses(run).filter(({ reconcile }) => reconcile.id <= end),
    false,
  )
  const judge = new Judge(run)
  const all = passes.flatMap((pass) => verdictsOfPass(pass, selected, judge))
  return [...new Map(all.map((verdict) => [rangeKey(verdict.source), verdict])).values()]
}
