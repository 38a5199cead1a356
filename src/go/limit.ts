import { GoError } from './error.ts'

/** Input past one of Patchbay's own limits. It travels like the real program's errors, but the words are ours. */
export class LimitError extends GoError {}

/** How deep a value may nest. */
export const MAX_DEPTH = 500

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new LimitError(`a value nests deeper than Patchbay's limit of ${MAX_DEPTH} levels`)
}

let counter: ((operations: number) => void) | undefined

/** Tells of work that leaves no step in a trace. An operation is about the work of reading one field in a template. */
export function countOperations(operations: number): void {
  counter?.(operations)
}

/** Does synchronous work, and hands its operations to `count` as they are done. That may throw to stop it. */
export function counting<T>(count: (operations: number) => void, work: () => T): T {
  const outer = counter
  counter = count
  try {
    return work()
  } finally {
    counter = outer
  }
}
