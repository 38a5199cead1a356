import { wrap } from './error.ts'

/** Does some work, and puts `context` before the message of a `GoError` that it throws or rejects with. */
export function within<T>(context: string, work: () => T): T {
  function fail(error: unknown): never {
    throw wrap(context, error)
  }
  try {
    const result = work()
    return result instanceof Promise ? (result.catch(fail) as T) : result
  } catch (error) {
    return fail(error)
  }
}
