import { countOperations, LimitError } from '../limit.ts'

/** How many steps one expression may take. Kubernetes allows a rule the same number of its own cost units. */
const MAX_COST = 1_000_000

// Evaluation is synchronous and never nested, so one counter serves every function that does work.
let remaining = Infinity

export function spend(cost: number): void {
  remaining -= cost
  if (remaining < 0) throw new LimitError(`the expression takes more than ${MAX_COST} operations, the limit`)
  countOperations(cost)
}

/** Charges for text that is about to be scanned or built. */
export function spendOnText(length: number): void {
  spend(length / 10)
}

export function metered<T>(work: () => T): T {
  remaining = MAX_COST
  try {
    return work()
  } finally {
    remaining = Infinity
  }
}
