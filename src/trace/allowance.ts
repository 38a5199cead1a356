import { MAX_DEPTH } from '../go/limit.ts'
import { valueAt, type Path } from '../go/path.ts'
import { Ruler } from '../go/size.ts'
import type { Value } from '../go/value.ts'
import type { Step } from './step.ts'

// The limits on a run as a whole. The engine has no clock, so it counts work in steps of the trace.

const MAX_RUN_STEPS = 500_000
/** The size of any one object, as a `Ruler` measures it. A cluster stores none over 1.5 MB. */
export const MAX_SIZE = 4_000_000

/** What counts as one step. */
const PER_STEP = { operations: 16, size: 1024, freshValues: 12 }

const RUNAWAY = 'Look for something that grows or multiplies with each patch, round or nested XR.'

/** Ends a run that has passed a limit. It is no `GoError`, so nothing takes it for an error of the real program. */
export class RunLimit extends Error {
  constructor(
    message: string,
    readonly step: Step,
  ) {
    super(`Patchbay stopped here: ${message}. ${RUNAWAY}`)
  }
}

/** What one run may still do. Each method throws a `RunLimit` at the given step once it is past a limit. */
export class Allowance {
  private readonly ruler = new Ruler()
  private spent = 0

  spend(steps: number, at: Step): void {
    this.spent += steps
    if (this.spent > MAX_RUN_STEPS) throw new RunLimit(`the run takes more than ${MAX_RUN_STEPS} steps, the limit`, at)
  }

  operate(operations: number, at: Step): void {
    this.spend(operations / PER_STEP.operations, at)
  }

  /** Pays for a pass over a value, or over those of its fields that `paths` names. */
  handle(value: Value, at: Step, paths?: readonly Path[]): void {
    const { size, depth, fresh } = this.ruler.measure(value)
    if (size > MAX_SIZE) throw new RunLimit(`an object is larger than ${MAX_SIZE} characters, the limit`, at)
    if (depth > MAX_DEPTH) throw new RunLimit(`an object nests deeper than ${MAX_DEPTH} levels, the limit`, at)
    const handled = paths?.reduce((sum, path) => sum + this.ruler.measure(valueAt(value, path) ?? null).size, 0) ?? size
    this.spend(handled / PER_STEP.size + fresh / PER_STEP.freshValues, at)
  }
}
