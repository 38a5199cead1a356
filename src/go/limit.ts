import { GoError } from './error.ts'

/** Input past one of Patchbay's own limits. It travels like the real program's errors, but the words are ours. */
export class LimitError extends GoError {}

/** How deep a value may nest. */
export const MAX_DEPTH = 500

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new LimitError(`a value nests deeper than Patchbay's limit of ${MAX_DEPTH} levels`)
}
