import { isList, type Value } from './value.ts'

/** What a value costs beside its text. */
const OVERHEAD = 16
/** A part is remembered once walking it has visited this many values. Smaller ones are cheaper to walk again. */
const WORTH_KEEPING = 32

interface Extent {
  /** The characters of its keys and strings, and 16 more for each value. A shared part counts each time it appears. */
  readonly size: number
  readonly depth: number
}

interface Measure extends Extent {
  /** How many values were not in a part that had been measured before. */
  readonly fresh: number
}

/** A value's size without its keys and items. */
export function ownSize(value: unknown): number {
  return typeof value === 'string' ? OVERHEAD + value.length : OVERHEAD
}

/** Measures values in time that follows what is new in them, however often they repeat a part. */
export class Ruler {
  private readonly known = new WeakMap<object, Extent>()
  private fresh = 0
  /** That of the value last walked. */
  private depth = 0

  measure(value: Value): Measure {
    this.fresh = 0
    return { size: this.walk(value), depth: this.depth, fresh: this.fresh }
  }

  private walk(value: Value): number {
    const start = this.fresh++
    this.depth = 0
    if (typeof value !== 'object' || value === null) return ownSize(value)
    const known = this.known.get(value)
    if (known !== undefined) {
      this.depth = known.depth
      return known.size
    }
    let size = OVERHEAD
    let below = 0
    if (isList(value)) {
      for (const item of value) {
        size += this.walk(item)
        below = Math.max(below, this.depth)
      }
    } else {
      for (const key in value) {
        size += key.length + this.walk(value[key]!)
        below = Math.max(below, this.depth)
      }
    }
    this.depth = below + 1
    if (this.fresh - start >= WORTH_KEEPING) this.known.set(value, { size, depth: this.depth })
    return size
  }
}
