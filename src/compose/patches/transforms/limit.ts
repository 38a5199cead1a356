import { LimitError } from '../../../go/limit.ts'
import type { Value } from '../../../go/value.ts'

/** Our own limit. A chain can double a string at each stage, and a cluster stores no object this large. */
export const MAX_TEXT_LENGTH = 4 * 1024 * 1024

export function checkLength(length: number): void {
  if (length > MAX_TEXT_LENGTH)
    throw new LimitError(`Patchbay's limit for a patched string is ${MAX_TEXT_LENGTH} characters`)
}

export function withinLimit<T extends Value>(value: T): T {
  if (typeof value === 'string') checkLength(value.length)
  return value
}
