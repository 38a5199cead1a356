import { GoError } from '../../go/error.ts'

/** Where the real program crashes. No policy turns it into a warning. */
export class Panic extends GoError {}

export function isPanic(error: unknown): boolean {
  return error instanceof Panic || (error instanceof GoError && isPanic(error.cause))
}
