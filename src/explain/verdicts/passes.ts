import { cached } from '../../go/cached.ts'
import { groupBy } from '../../go/group-by.ts'
import { objectKey, placeKey, type Place } from '../../trace/place.ts'
import { enclosing, lastIdOf, type Step, type StepKind, type Write } from '../../trace/step.ts'
import type { Run } from '../rule.ts'

/** One reconcile of an XR in which patches had a part. */
export class PatchPass {
  readonly run: Run
  readonly reconcile: Step<'reconcile'>
  #byKind: Map<StepKind, Step[]> | undefined
  #byPlace: Map<string, Write[]> | undefined
  #applies: Map<string, Step<'apply'>> | undefined

  constructor(run: Run, reconcile: Step<'reconcile'>) {
    this.run = run
    this.reconcile = reconcile
  }

  /** The XR in the cluster. */
  get xr(): Place {
    return this.reconcile.subject!
  }

  steps<Kind extends StepKind>(kind: Kind): readonly Step<Kind>[] {
    const { id } = this.reconcile
    this.#byKind ??= groupBy(this.run.trace.steps.slice(id, lastIdOf(this.reconcile) + 1), (step) => step.kind)
    return (this.#byKind.get(kind) ?? []) as Step<Kind>[]
  }

  /** The step that sent a resource to the store. */
  applyOf(name: string): Step<'apply'> | undefined {
    this.#applies ??= new Map(this.steps('apply').map((step) => [step.detail.name, step]))
    return this.#applies.get(name)
  }

  writes(place: Place): readonly Write[] {
    const { trace, timeline } = this.run
    this.#byPlace ??= groupBy(trace.writes.slice(this.reconcile.start, timeline.after(this.reconcile)), (write) =>
      placeKey(write.place),
    )
    return this.#byPlace.get(placeKey(place)) ?? []
  }
}

const known = new WeakMap<Run, readonly PatchPass[]>()

export function patchPasses(run: Run): readonly PatchPass[] {
  return cached(known, run, () => {
    const reconciles = new Set<Step<'reconcile'> | undefined>()
    for (const step of run.trace.steps) {
      if (step.kind === 'base' || step.kind === 'patch') reconciles.add(enclosing(step, 'reconcile'))
    }
    return [...reconciles].flatMap((reconcile) => (reconcile === undefined ? [] : [new PatchPass(run, reconcile)]))
  })
}

/** The last of some passes for each XR, in the order of the trace. With `byPhase`, the last in each phase. */
export function lastPasses(passes: readonly PatchPass[], byPhase: boolean): PatchPass[] {
  const keyOf = ({ reconcile, xr }: PatchPass): string =>
    `${byPhase ? enclosing(reconcile, 'phase')?.id : ''} ${objectKey(xr.ref)}`
  return [...new Map(passes.map((pass) => [keyOf(pass), pass])).values()].sort(
    (a, b) => a.reconcile.id - b.reconcile.id,
  )
}

/** The name of the resource whose template holds a patch. It is undefined for the input's `environment.patches`. */
export function resourceOf(step: Step): string | undefined {
  return step.subject?.store === 'desired' ? step.subject.resource : undefined
}

/** The real program's message, without the layers that only say where it came from. */
export function causeOf(step: Step): string {
  const { message = '' } = step.children.at(-1)?.outcome === 'failed' ? step.children.at(-1)! : step
  return message.replace(/^(\w+ transform could not resolve|cannot patch to object): /, '')
}
