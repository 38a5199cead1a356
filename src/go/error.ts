/** An error that the real Go program would return, in its words. Anything else that is thrown is a fault of ours. */
export class GoError extends Error {}

/** Go's `errors.Wrap`: "context: cause". A fault of ours is thrown on, so it never passes for the real program's. */
export function wrap(context: string, cause: unknown): GoError {
  return new GoError(`${context}: ${goMessage(cause)}`, { cause })
}

/** The message of a caught `GoError`. Throws anything else again. */
export function goMessage(caught: unknown): string {
  if (caught instanceof GoError) return caught.message
  throw caught
}

/** Go's `value, _ := work()`: undefined for a `GoError`. */
export function unlessFailing<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch (error) {
    if (error instanceof GoError) return undefined
    throw error
  }
}
