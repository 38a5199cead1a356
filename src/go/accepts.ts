import { GoError } from './error.ts'

/** The `isX` that goes with a reader `x` that throws a `GoError`. */
export function accepts<Arguments extends unknown[]>(read: (...values: Arguments) => unknown) {
  return (...values: Arguments): boolean => {
    try {
      read(...values)
      return true
    } catch (error) {
      if (error instanceof GoError) return false
      throw error
    }
  }
}
