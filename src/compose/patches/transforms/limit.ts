import { LimitError } from '../../../go/limit.ts'
import type { Value } from '../../../go/value.ts'
import { MAX_SIZE } from '../../../trace/allowance.ts'

/** A chain can double a string at each stage, so its length is checked before it is built. */
export function checkLength(length: number): void {
  if (length > MAX_SIZE) throw new LimitError(`Patchbay's limit for a patched string is ${MAX_SIZE} characters`)
}

export function withinLimit<T extends Value>(value: T): T {
  if (typeof value === 'string') checkLength(value.length)
  return value
}
