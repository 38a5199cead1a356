import { countOperations, checkDepth, LimitError } from '../limit.ts'
import { isSlice, type Operand } from '../typed.ts'
import { underlying } from './values.ts'

/** The work of one execution. A step is about the work of reading one field. */
export const MAX_STEPS = 1_000_000
/** The length of the output and of any one string. A function's whole response may be no more than 4 MB. */
const MAX_TEXT = 4_000_000
/** How deep blocks, parentheses and calls of templates may nest while running. */
const MAX_NESTING = 900
/** Reading or copying this many characters or list items is one step. */
const BULK = 16

/** Counts work, since the engine has no clock. Each method throws a `LimitError` once past a limit. */
export class Budget {
  private spent = 0
  private nesting = 0

  spend(steps: number): void {
    this.spent += steps
    if (this.spent > MAX_STEPS)
      throw new LimitError(`the template does more than Patchbay's limit of ${MAX_STEPS} operations`)
    countOperations(steps)
  }

  /** Call it before building a text whose size the user chose. */
  allowText(length: number): void {
    if (length > MAX_TEXT) throw new LimitError(`a text grows past Patchbay's limit of ${MAX_TEXT} characters`)
  }

  /** Pays for one pass over a string or over the top level of a list. */
  handle(value: Operand): void {
    const inner = underlying(value)
    if (typeof inner === 'string') this.allowText(inner.length)
    if (typeof inner === 'string' || isSlice(inner)) this.spend(inner.length / BULK)
  }

  /** Pays for a walk of a whole value. It refuses one that contains itself, or that repeats a part too often. */
  walk(value: Operand, depth = 0): void {
    const inner = underlying(value)
    this.spend(1 + depth / BULK)
    // A writer may indent every line of a text by its depth.
    if (typeof inner === 'string' && depth > BULK) this.spend((inner.length * depth) / BULK)
    if (inner === null || typeof inner !== 'object') return this.handle(inner)
    checkDepth(depth)
    if (isSlice(inner)) for (const item of inner) this.walk(item, depth + 1)
    else {
      for (const [key, item] of Object.entries(inner)) {
        this.spend(1 + key.length / BULK)
        this.walk(item, depth + 1)
      }
    }
  }

  enter(): void {
    if (++this.nesting <= MAX_NESTING) return
    throw new LimitError(`templates, blocks and parentheses nest deeper than Patchbay's limit of ${MAX_NESTING} levels`)
  }

  leave(): void {
    this.nesting--
  }
}
