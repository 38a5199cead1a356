import { jsonEqual, type ValueMap } from '../../go/value.ts'
import { inDesired, type ObjectRef, type Place } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import type { RunFunctionResponse } from '../function.ts'

/**
 * Keeps the trace's `desired` and `context` documents true to what functions return. A function records its own
 * writes, and the ledger records whatever then still differs, such as a resource that was dropped.
 */
export class Ledger {
  private readonly xr: ObjectRef
  /** By resource name. The desired XR is under undefined. */
  private readonly desired = new Map<string | undefined, ValueMap | undefined>()
  private context: ValueMap | undefined
  private seen: number

  constructor(xr: ObjectRef, step: Recorder, context: ValueMap) {
    this.xr = xr
    this.context = context
    this.seen = step.trace.writes.length
  }

  settle(step: Recorder, { desired, context }: RunFunctionResponse): void {
    for (const { place, after } of step.trace.writes.slice(this.seen)) {
      if (place.store === 'desired') this.desired.set(place.resource, after)
      else if (place.store === 'context') this.context = after
    }
    this.seen = step.trace.writes.length
    const record = (place: Place, before: ValueMap | undefined, after: ValueMap | undefined): void => {
      if (!jsonEqual(before, after)) step.write(place, before, after)
    }
    for (const name of new Set([...this.desired.keys(), ...desired.resources.keys(), undefined])) {
      const returned = name === undefined ? desired.composite : desired.resources.get(name)
      record(inDesired(this.xr, name), this.desired.get(name), returned?.resource)
    }
    record({ store: 'context', ref: this.xr }, this.context, context)
  }
}
