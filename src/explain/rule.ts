import type { Catalog } from '../catalog/catalog.ts'
import type { Diagnostic } from '../trace/diagnostic.ts'
import type { Step, Trace } from '../trace/step.ts'
import type { Workspace } from '../workspace/workspace.ts'
import type { Timeline } from './timeline.ts'

/** A finished run, as the views of its trace see it. */
export interface Run {
  /** `render` is one reconcile with no API server, so nothing in it has had time to resolve. */
  readonly mode: 'render' | 'simulate'
  readonly workspace: Workspace
  /** Every kind that the run wrote to a store has been looked up, so `loaded` answers for it. */
  readonly catalog: Catalog
  readonly trace: Trace
  readonly timeline: Timeline
}

/** Reads findings off a run. It never runs the engine. Repeats from one round to the next are dropped for it. */
export type Rule = (run: Run) => Iterable<Diagnostic>

/** Rules that are loaded only for a trace with a step that they could speak of. */
export interface RuleSet {
  readonly when: (step: Step) => boolean
  readonly load: () => Promise<{ readonly rules: readonly Rule[]; readonly lazy?: readonly RuleSet[] }>
}
