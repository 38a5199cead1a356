import type { Settings } from '../../engine/settings.ts'
import type { Run } from '../../explain/rule.ts'
import type { Diagnostic } from '../../trace/diagnostic.ts'
import type { Step } from '../../trace/step.ts'

/** What a query is given in the worker: the last run that got to its end. */
export interface Session {
  readonly id: number
  readonly run: Run
  readonly diagnostics: readonly Diagnostic[]
  readonly settings: Settings
}

/** The step with an id, or else the root, which stands for the end of the run. */
export function stepOf({ run }: Session, id: number): Step {
  return run.trace.steps[id] ?? run.trace.steps[0]!
}
