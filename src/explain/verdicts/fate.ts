import { cached } from '../../go/cached.ts'
import { valueAt, type Path } from '../../go/path.ts'
import { isList, isMap, jsonEqual, own, type Value } from '../../go/value.ts'
import type { Step, Write } from '../../trace/step.ts'
import { countBefore } from '../timeline.ts'
import type { PatchPass } from './passes.ts'

/** How a value that a patch wrote was lost within the same reconcile. */
export type Loss =
  | { readonly kind: 'overwritten'; readonly path: Path; readonly by: Write }
  | {
      readonly kind: 'discarded'
      readonly path: Path
      /**
       * - `outside-status`: a function may change only the status of its XR.
       * - `crossplane`: Crossplane set the field itself.
       * - `server`: the API server did not keep it.
       */
      readonly why: 'outside-status' | 'crossplane' | 'server'
    }

/** Whether `whole` still holds all that was in `part`, though more may have been added to it. */
function holds(whole: Value | undefined, part: Value | undefined): boolean {
  if (whole === part || part === null) return true
  if (isMap(part)) return isMap(whole) && Object.entries(part).every(([key, item]) => holds(own(whole, key), item))
  if (isList(part)) return isList(whole) && part.every((item, index) => holds(whole[index], item))
  return jsonEqual(whole, part)
}

const keyOf = (path: Path): string => JSON.stringify(path)

/** A write after which a field no longer holds what it `held`. */
interface Undoing extends Pick<Write, 'index'> {
  readonly write: Write
  readonly held: Value | undefined
}

/** The writes to one document in one reconcile, by the fields that they undo. */
class History {
  private readonly writes: readonly Write[]
  /** The positions of the writes that are aimed at each path. One without `paths` is aimed at the whole document. */
  private readonly byAim = new Map<string, number[]>()
  private readonly byField = new Map<string, Undoing[]>()

  constructor(writes: readonly Write[]) {
    this.writes = writes
    for (const [position, { paths = [[]] }] of writes.entries()) {
      for (const aimed of paths) cached(this.byAim, keyOf(aimed), () => []).push(position)
    }
  }

  firstUndoing(path: Path, since: Write): Undoing | undefined {
    const undoings = cached(this.byField, keyOf(path), () => this.undoingsOf(path))
    return undoings[countBefore(undoings, since.index + 1)]
  }

  /** A patch that goes into a written map or list adjusts it, so only those aimed at the field or above it count. */
  private undoingsOf(path: Path): Undoing[] {
    const prefixes = [[], ...path.map((_, last) => path.slice(0, last + 1))]
    const positions = prefixes.flatMap((prefix) => this.byAim.get(keyOf(prefix)) ?? []).sort((a, b) => a - b)
    return positions.flatMap((position) => {
      const [write, held] = [this.writes[position]!, valueAt(this.writes[position - 1]?.after, path)]
      return write.after !== undefined && holds(valueAt(write.after, path), held)
        ? []
        : { index: write.index, write, held }
    })
  }
}

const histories = new WeakMap<readonly Write[], History>()

/** Crossplane names and labels a resource in a pipeline's `adopt` step, and at the end of native mode's `resource`. */
function isCrossplanes({ step }: Write): boolean {
  return step.kind === 'adopt' || (step.kind === 'resource' && step.parent?.kind === 'reconcile')
}

function lossInXr(step: Step<'patch'>, path: Path, value: Value | undefined, pass: PatchPass): Loss | undefined {
  if (step.detail.mode === 'function' && path[0] !== 'status') return { kind: 'discarded', path, why: 'outside-status' }
  const { timeline } = pass.run
  if (holds(valueAt(timeline.documentAt(pass.xr, timeline.after(pass.reconcile)), path), value)) return undefined
  return pass.reconcile.outcome === 'failed' ? undefined : { kind: 'discarded', path, why: 'server' }
}

function lossInResource(name: string, path: Path, value: Value | undefined, pass: PatchPass): Loss | undefined {
  const apply = pass.applyOf(name)
  if (apply?.subject === undefined || apply.outcome === 'failed') return undefined
  if (!holds(valueAt(apply.detail.object, path), value)) return { kind: 'discarded', path, why: 'crossplane' }
  const { timeline } = pass.run
  const stored = timeline.documentAt(apply.subject, timeline.after(apply))
  const isKept = stored === undefined || valueAt(stored, path) !== undefined || value === null
  return isKept ? undefined : { kind: 'discarded', path, why: 'server' }
}

/**
 * What became of a patch's write, if it did not last. Of several wildcard targets, the first stands for all. A write is
 * not lost when its whole resource is held back or fails: the patch at fault says so.
 */
export function lossOf(step: Step<'patch'>, pass: PatchPass): Loss | undefined {
  const write = step.writes[0]
  const path = write?.paths?.[0]
  if (write === undefined || path === undefined) return undefined
  const writes = pass.writes(write.place)
  const undoing = cached(histories, writes, () => new History(writes)).firstUndoing(path, write)
  if (undoing !== undefined) {
    const by = undoing.write
    if (by.after === undefined) return undefined
    if (isCrossplanes(by)) return { kind: 'discarded', path, why: 'crossplane' }
    if (by.step.kind !== 'apply') return { kind: 'overwritten', path, by }
  }
  const value = undoing === undefined ? valueAt(writes.at(-1)?.after, path) : undoing.held
  const { store, resource } = write.place
  if (store !== 'desired') return undefined
  return resource === undefined ? lossInXr(step, path, value, pass) : lossInResource(resource, path, value, pass)
}
