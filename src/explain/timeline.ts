import { cached } from '../go/cached.ts'
import type { ValueMap } from '../go/value.ts'
import { placeKey, type Place } from '../trace/place.ts'
import type { Step, Trace, Write } from '../trace/step.ts'

/** A point in a run: the number of writes made so far. */
export type Moment = number

/** Answers what any document held at any step, from the trace's writes alone. */
export class Timeline {
  readonly end: Moment
  private readonly byPlace = new Map<string, Write[]>()
  private readonly ends: Uint32Array

  constructor(trace: Trace) {
    this.end = trace.writes.length
    this.ends = new Uint32Array(trace.steps.length)
    let history: Write[] = []
    for (const write of trace.writes) {
      // Patches write to one place many times in a row.
      if (write.place !== history.at(-1)?.place) history = cached(this.byPlace, placeKey(write.place), () => [])
      history.push(write)
    }
    for (const step of trace.steps.toReversed()) {
      const lastChild = step.children.at(-1)
      const own = (step.writes.at(-1)?.index ?? -1) + 1
      this.ends[step.id] = Math.max(step.start, own, lastChild === undefined ? 0 : this.ends[lastChild.id]!)
    }
  }

  /** The moment at which a step and all its children have finished. */
  after(step: Step): Moment {
    return this.ends[step.id] ?? this.end
  }

  /** Every write to a place, in order. */
  history(place: Place): readonly Write[] {
    return this.byPlace.get(placeKey(place)) ?? []
  }

  /** The last write to a place before a moment. */
  lastWrite(place: Place, moment: Moment = this.end): Write | undefined {
    return lastBefore(this.history(place), moment)
  }

  documentAt(place: Place, moment: Moment = this.end): ValueMap | undefined {
    return this.lastWrite(place, moment)?.after
  }

  /** The last write to each place that has one before a moment, in the order that the places first appeared. */
  worldAt(moment: Moment = this.end): Write[] {
    return [...this.byPlace.values()].flatMap((writes) => lastBefore(writes, moment) ?? [])
  }
}

function lastBefore(writes: readonly Write[], moment: Moment): Write | undefined {
  return writes[countBefore(writes, moment) - 1]
}

/** How many of some writes, which are in order, come before a moment. */
export function countBefore(writes: readonly Pick<Write, 'index'>[], moment: Moment): number {
  let [low, high] = [0, writes.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (writes[middle]!.index < moment) low = middle + 1
    else high = middle
  }
  return low
}
