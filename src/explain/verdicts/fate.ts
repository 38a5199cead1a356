import { cached } from '../../go/cached.ts'
import { valueAt, type Path } from '../../go/path.ts'
import { isList, isMap, jsonEqual, own, type Value } from '../../go/value.ts'
import type { Step, Write } from '../../trace/step.ts'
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
export function holds(whole: Value | undefined, part: Value | undefined): boolean {
  if (whole === part || part === null) return true
  if (isMap(part)) return isMap(whole) && Object.entries(part).every(([key, item]) => holds(own(whole, key), item))
  if (isList(part)) return isList(whole) && part.every((item, index) => holds(whole[index], item))
  return jsonEqual(whole, part)
}

const aims = new WeakMap<readonly Write[], Map<string, number[]>>()

const keyOf = (path: Path): string => JSON.stringify(path)

/**
 * The positions of the writes that could undo a field: those aimed at it or above it, and those of the whole document.
 * A patch that goes into a written map or list adjusts it, and does not undo it.
 */
function positionsOver(path: Path, writes: readonly Write[]): number[] {
  const byAim = cached(aims, writes, () => {
    const index = new Map<string, number[]>()
    for (const [position, { paths = [[]] }] of writes.entries()) {
      for (const aimed of paths) cached(index, keyOf(aimed), () => []).push(position)
    }
    return index
  })
  const prefixes = [[], ...path.map((_, last) => path.slice(0, last + 1))]
  return prefixes.flatMap((prefix) => byAim.get(keyOf(prefix)) ?? []).sort((a, b) => a - b)
}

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
  let value = valueAt(writes.at(-1)?.after, path)
  for (const position of positionsOver(path, writes)) {
    const later = writes[position]!
    if (later.index <= write.index) continue
    if (later.after === undefined) return undefined
    const held = valueAt(writes[position - 1]!.after, path)
    if (holds(valueAt(later.after, path), held)) continue
    if (isCrossplanes(later)) return { kind: 'discarded', path, why: 'crossplane' }
    if (later.step.kind !== 'apply') return { kind: 'overwritten', path, by: later }
    value = held
    break
  }
  const { store, resource } = write.place
  if (store !== 'desired') return undefined
  return resource === undefined ? lossInXr(step, path, value, pass) : lossInResource(resource, path, value, pass)
}
