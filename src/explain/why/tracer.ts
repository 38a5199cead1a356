import { cached } from '../../go/cached.ts'
import { groupBy } from '../../go/group-by.ts'
import { startsWith, valueAt, type Path } from '../../go/path.ts'
import { isList, isMap, jsonEqual, type Value } from '../../go/value.ts'
import { leavesOf } from '../../trace/output.ts'
import { placeKey, type Place } from '../../trace/place.ts'
import { contains } from '../../trace/source.ts'
import { stepsOfKind, type Read, type Step, type Write } from '../../trace/step.ts'
import type { Run } from '../rule.ts'
import type { Moment } from '../timeline.ts'
import type { Field, Link } from './link.ts'

/** A field as one write left it. */
export interface Written {
  readonly write: Write
  readonly path: Path
  readonly value: Value
}

/** How a write came by a value. The field, the value and the step are filled in unless it gives others. */
export type Account = Omit<Link, 'causes'> & Partial<Pick<Link, 'causes'>>

/** Accounts for the writes that it knows of. */
export type Hop = (written: Written, tracer: Tracer) => Account | undefined

export function keyOf(path: Path): string {
  return JSON.stringify(path)
}

/** Leaves out each read of a map in which another read goes further. */
export function deepest<T>(reads: readonly T[], pathOf: (read: T) => Path): T[] {
  const paths = reads.map(pathOf)
  return reads.filter(
    (_, index) => !paths.some((other) => other.length > paths[index]!.length && startsWith(other, paths[index]!)),
  )
}

function isPasted({ step }: Write): boolean {
  return step.kind === 'load' || step.kind === 'event' || step.parent?.kind === 'event'
}

/** Whether a write set a field, even to the value that it had. */
function sets(write: Write, path: Path): boolean {
  const { step, paths, before, after } = write
  if (!jsonEqual(valueAt(before, path), valueAt(after, path))) return true
  if (step.kind === 'base' || step.kind === 'resource' || isPasted(write)) return write.origin?.(path) !== undefined
  const aimed = paths?.find((target) => startsWith(path, target))
  if (aimed === undefined || step.kind !== 'patch') return aimed?.length === path.length
  return jsonEqual(valueAt(step.detail.value, path.slice(aimed.length)), valueAt(after, path))
}

function keysOf(value: Value): (string | number)[] {
  return isList(value) ? [...value.keys()] : isMap(value) ? Object.keys(value) : []
}

function parts(field: Field, value: Value, chainOf: (path: Path) => Link): Link {
  const causes = keysOf(value).map((key) => chainOf([...field.path, key]))
  return { kind: 'parts', title: 'Made of several parts', field, value, causes }
}

/** Where a value stands in a document: at a path, or at the like of it in a list that has another order. */
export function locate(document: Value | undefined, path: Path, value: Value): Path | undefined {
  if (jsonEqual(valueAt(document, path), value)) return path
  const at = path.findIndex((segment) => typeof segment === 'number')
  const list = at < 0 ? undefined : valueAt(document, path.slice(0, at))
  for (const [index, item] of isList(list) ? list.entries() : []) {
    const rest = locate(item, path.slice(at + 1), value)
    if (rest !== undefined) return [...path.slice(0, at), index, ...rest]
  }
  return undefined
}

/** Follows values back through a run's writes, and keeps each link that it has made. */
export class Tracer {
  readonly run: Run
  private readonly hop: (written: Written, tracer: Tracer) => Account
  private readonly links = new Map<string, Link>()
  private applies: ReadonlyMap<string, readonly Step<'apply'>[]> | undefined

  constructor(run: Run, hop: Tracer['hop']) {
    this.run = run
    this.hop = hop
  }

  /** The chain of the value that a field has at a moment. Undefined when no earlier write gave it that value. */
  field(place: Place, path: Path, moment: Moment, value = this.valueOf(place, path, moment)): Link | undefined {
    const write = value === undefined ? undefined : this.authorOf(place, path, moment, value)
    if (write === undefined || value === undefined) return undefined
    const written = { write, path, value: valueAt(write.after, path)! }
    return (
      this.reapplied(written, moment) ?? cached(this.links, `${write.index} ${keyOf(path)}`, () => this.linkOf(written))
    )
  }

  /** A pasted live object holds what its Composition applies, so the apply changes nothing and yet is the reason. */
  private reapplied({ write, path, value }: Written, moment: Moment): Link | undefined {
    if (write.place.store !== 'cluster' || !isPasted(write)) return undefined
    this.applies ??= groupBy(stepsOfKind(this.run.trace, 'apply'), ({ subject }) => placeKey(subject!))
    const step = this.applies
      .get(placeKey(write.place))
      ?.find(
        (apply) =>
          apply.start > write.index &&
          this.run.timeline.after(apply) <= moment &&
          jsonEqual(valueAt(apply.detail.object, path), value),
      )
    const desired = step?.outcome === 'applied' ? step.reads[0] : undefined
    const cause = desired && this.field(desired.place, path, step!.start, value)
    const title = 'Applied by Crossplane to the live object, which had it already'
    return cause && { kind: 'copy', title, field: { place: write.place, path }, value, step, causes: [cause] }
  }

  /** The chain of what a step read, or of a field of the same document. */
  read({ place, document, path: asked }: Read, moment: Moment, path = asked): Link {
    const [value, field] = [valueAt(document, path), { place, path }]
    if (value === undefined) return { kind: 'absent', title: 'Not set', field, causes: [] }
    const stored = this.field(place, path, moment, value)
    if (stored === undefined) {
      const read = { place, document, path }
      if (keysOf(value).length > 0) return parts(field, value, (part) => this.read(read, moment, part))
      // A controller's copy can be ahead of the stored object in what the controller itself sets.
      const isUnsaved = path[0] === 'metadata' || path[1] === 'conditions'
      return isUnsaved
        ? { kind: 'controller', title: 'Set by Crossplane', field, value, causes: [] }
        : { kind: 'unknown', title: 'Read as', field, value, causes: [] }
    }
    if (typeof value !== 'number' || typeof stored.value !== 'bigint') return stored
    return {
      kind: 'copy',
      title: 'Sent to the function, where every number is a float64',
      field,
      value,
      causes: [stored],
    }
  }

  private valueOf(place: Place, path: Path, moment: Moment): Value | undefined {
    return valueAt(this.run.timeline.documentAt(place, moment), path)
  }

  private authorOf(place: Place, path: Path, moment: Moment, value: Value): Write | undefined {
    return this.run.timeline
      .history(place)
      .findLast((write) => write.index < moment && jsonEqual(valueAt(write.after, path), value) && sets(write, path))
  }

  private linkOf(written: Written): Link {
    const { write, path, value } = written
    const field = { place: write.place, path }
    const hasParts = keysOf(value).length > 0
    const isWhole = !hasParts || leavesOf(value, path).every((leaf) => sets(write, leaf.path))
    const account = isWhole ? this.hop(written, this) : undefined
    if (account === undefined || (hasParts && !this.coversParts(account, written))) {
      return parts(field, value, (part) =>
        this.read({ place: write.place, document: write.after, path: part }, write.index + 1),
      )
    }
    return { field, value, step: write.step, causes: [], ...account }
  }

  /** A map or a list has one chain only where it was copied or written whole. */
  private coversParts({ kind, causes = [] }: Account, { write, path, value }: Written): boolean {
    if (kind === 'patch') return write.paths!.some((aimed) => startsWith(path, aimed))
    if (kind === 'copy') return causes.length === 1 && jsonEqual(causes[0]!.value, value)
    if (kind !== 'text' && kind !== 'default') return kind === 'reference'
    const own = write.origin?.(path)
    return leavesOf(value, path).every((leaf) => {
      const source = write.origin?.(leaf.path)
      return own && source && contains(own, source)
    })
  }
}
