import type { Path } from '../go/path.ts'
import type { ValueMap } from '../go/value.ts'
import type { Diagnostic } from './diagnostic.ts'
import type { ClusterSteps } from './kinds/cluster.ts'
import type { CompositeSteps } from './kinds/composite.ts'
import type { FunctionSteps } from './kinds/functions.ts'
import type { PatchSteps } from './kinds/patches.ts'
import type { ProviderSteps } from './kinds/provider.ts'
import type { TemplateSteps } from './kinds/templates.ts'
import type { Place } from './place.ts'
import type { SourceRange } from './source.ts'

/** Each kind of step, with the facts that only it has. */
export type StepDetails = ClusterSteps & CompositeSteps & FunctionSteps & PatchSteps & ProviderSteps & TemplateSteps

export type StepKind = keyof StepDetails

/** `waiting` may resolve in a later round. `not-run` is our gap, where the real program would have acted. */
export type Outcome = 'applied' | 'waiting' | 'skipped' | 'failed' | 'not-run'

/** How sure we are: held to the real program, a model of ours, from a schema alone, pasted by the user, or absent. */
export type Fidelity = 'exact' | 'modelled' | 'generic' | 'supplied' | 'not-run'

export interface Read {
  readonly place: Place
  /** The whole document as the step saw it, or undefined when there was none. */
  readonly document: ValueMap | undefined
  /** The field asked for, present or not. Empty for the whole document. */
  readonly path: Path
}

export interface Write {
  /** Its position in `Trace.writes`. */
  readonly index: number
  readonly step: Step
  readonly place: Place
  /** The whole document. Undefined before a creation and after a deletion. */
  readonly before: ValueMap | undefined
  readonly after: ValueMap | undefined
  /** The fields aimed at, even where the value stayed the same. Without it, those that differ. */
  readonly paths?: readonly Path[] | undefined
  /** The text that gave a field of `after` its value, for a write that came from the user's own text. */
  readonly origin?: ((path: Path) => SourceRange | undefined) | undefined
}

interface StepOf<Kind extends StepKind> {
  /** Its position in `Trace.steps`. */
  readonly id: number
  /** How many writes had been made when it began. */
  readonly start: number
  readonly kind: Kind
  readonly detail: StepDetails[Kind]
  /** A few words for the step bar, such as "spec.region → spec.forProvider.region". */
  readonly title: string
  readonly source: SourceRange | undefined
  /** The document that the step is about. It is the parent's unless the step names its own. */
  readonly subject: Place | undefined
  /** It is the parent's unless the step names its own. */
  readonly fidelity: Fidelity
  readonly outcome: Outcome
  /** Why it was not applied, in the real program's words where it has some. */
  readonly message: string | undefined
  readonly reads: readonly Read[]
  readonly writes: readonly Write[]
  readonly diagnostics: readonly Diagnostic[]
  readonly parent: Step | undefined
  readonly children: readonly Step[]
}

export type Step<Kind extends StepKind = StepKind> = { [K in Kind]: StepOf<K> }[Kind]

/** All that happened in one run, as one ordered tree. */
export interface Trace {
  /** Every step in the order begun. The first is the root. */
  readonly steps: readonly Step[]
  /** Every write in the order made. */
  readonly writes: readonly Write[]
}

/** The step itself, or its nearest ancestor, of a kind. */
export function enclosing<Kind extends StepKind>(step: Step | undefined, kind: Kind): Step<Kind> | undefined {
  let current = step
  while (current !== undefined && current.kind !== kind) current = current.parent
  return current as Step<Kind> | undefined
}

export function stepsOfKind<Kind extends StepKind>(trace: Trace, kind: Kind): Step<Kind>[] {
  return trace.steps.filter((step) => step.kind === kind) as Step<Kind>[]
}

/** The id of the last step that began within a step. */
export function lastIdOf(step: Step): number {
  const last = step.children.at(-1)
  return last === undefined ? step.id : lastIdOf(last)
}

export function childrenOfKind<Kind extends StepKind>(step: Step, kind: Kind): Step<Kind>[] {
  return step.children.filter((child) => child.kind === kind) as Step<Kind>[]
}

/** The number of the round that a step is in. */
export function roundOf(step: Step | undefined): number | undefined {
  return enclosing(step, 'round')?.detail.number
}

/** The last step of a kind below a step. */
export function lastBelow<Kind extends StepKind>(step: Step | undefined, kind: Kind): Step<Kind> | undefined {
  for (const child of step?.children.toReversed() ?? []) {
    const found = child.kind === kind ? (child as Step<Kind>) : lastBelow(child, kind)
    if (found !== undefined) return found
  }
  return undefined
}
