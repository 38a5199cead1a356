import { GoError } from '../error.ts'
import type { Path } from '../path.ts'
import type { Extent } from './nodes.ts'

export interface Fault {
  /** `limit` is one of Patchbay's own, where the real program would have gone on. */
  readonly stage: 'parse' | 'execute' | 'limit'
  /** The message without its location. */
  readonly problem: string
  /** The action or token at fault. Through `include`, the innermost. */
  readonly extent: Extent
  /** The fields of the data that the action had read. */
  readonly reads: readonly Path[]
}

/** A template that cannot be parsed or executed. The message is Go's. */
export class TemplateError extends GoError {
  constructor(
    message: string,
    readonly fault: Fault,
  ) {
    super(message)
  }
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length
}
