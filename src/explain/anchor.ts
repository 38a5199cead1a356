import { placeKey } from '../trace/place.ts'
import type { SourceRange } from '../trace/source.ts'
import { enclosing, type Step, type Trace } from '../trace/step.ts'

/** Names a step in a way that outlives an edit or a newer engine, which a step's id does not. */
export interface StepAnchor {
  /** Counted from 1, or 0 for what comes before the first round. */
  readonly round: number
  readonly subject?: string | undefined
  readonly kind: string
  readonly title: string
  readonly source?: SourceRange | undefined
  /** How many earlier steps go by the same name. */
  readonly repeat?: number | undefined
}

function roundReached(step: Step): number {
  const round = enclosing(step, 'round')
  if (round !== undefined) return round.detail.number
  const phase = enclosing(step, 'phase')
  const earlier = phase?.parent?.children.findLast(({ id }) => id < phase.id)
  return enclosing(earlier?.children.at(-1), 'round')?.detail.number ?? 0
}

/** How well a step answers to an anchor. Each part outweighs all that follow it. */
function likeness(step: Step, anchor: StepAnchor): number {
  const { source } = anchor
  const distance = source && step.source?.file === source.file ? Math.abs(step.source.start - source.start) : Infinity
  return (
    -16 * Math.abs(roundReached(step) - anchor.round) +
    8 * Number((step.subject && placeKey(step.subject)) === anchor.subject) +
    4 * Number(step.kind === anchor.kind) +
    2 * Number(step.title === anchor.title) +
    1 / (1 + distance)
  )
}

function bestMatches(trace: Trace, anchor: StepAnchor): Step[] {
  let best = -Infinity
  let matches: Step[] = []
  for (const step of trace.steps) {
    const score = likeness(step, anchor)
    if (score > best) [best, matches] = [score, [step]]
    else if (score === best) matches.push(step)
  }
  return matches
}

export function anchorOf(trace: Trace, step: Step): StepAnchor {
  const { kind, title, source, subject } = step
  const anchor = { round: roundReached(step), subject: subject && placeKey(subject), kind, title, source }
  return { ...anchor, repeat: bestMatches(trace, anchor).indexOf(step) || undefined }
}

/** The step that an anchor names, or the nearest to it. */
export function stepAt(trace: Trace, anchor: StepAnchor): Step {
  const matches = bestMatches(trace, anchor)
  return matches[anchor.repeat ?? 0] ?? matches.at(-1)!
}
