import { formatValue } from '../fmt/index.ts'
import type { Path } from '../path.ts'
import type { Operand } from '../typed.ts'
import type { Traits, Variation } from './function.ts'
import type { Action } from './nodes.ts'
import { ANY, elementType } from './values.ts'

/** `no-value`, `bad-verb` and `exponent` are text that Go prints and that users rarely mean. */
export type NoteKind = Variation | 'no-value' | 'bad-verb' | 'exponent'

/** Something about a value that a user would want to know, carried along from where it arose. */
export interface Note {
  readonly kind: NoteKind
  /** For a variation, the function's name. Otherwise the text printed. */
  readonly text: string
  readonly action: Action
  readonly reads: readonly Path[]
}

/** Where a value came from. */
export interface Lineage {
  /** Fields of the template's data, present or not. */
  readonly reads: readonly Path[]
  readonly notes: readonly Note[]
}

/** A value as the evaluator holds it. */
export interface Held extends Lineage {
  readonly value: Operand
  /** Whether its static type is `interface {}`. A null is then a nil interface, and otherwise no value at all. */
  readonly boxed: boolean
  /** Set when it is exactly this field of the data. */
  readonly path: Path | undefined
}

/** A value built up in a loop would otherwise gather a read for every turn. */
const MAX_KEPT = 12
/** A chain of absent fields can go on for ever. Past this, a value counts as a read of the path so far. */
const LONGEST_PATH = 50
const NONE: readonly never[] = []
export const NO_LINEAGE: Lineage = { reads: NONE, notes: NONE }

export function hold(value: Operand, { reads, notes }: Lineage = NO_LINEAGE, path?: Path, boxed = false): Held {
  return { value, boxed, path, reads, notes }
}

function union<T>(a: readonly T[], b: readonly T[], same: (a: T, b: T) => boolean): readonly T[] {
  if (a.length === 0) return b
  if (b.length === 0 || a === b || a.length >= MAX_KEPT) return a
  return [...a, ...b.filter((item) => !a.some((other) => same(item, other)))]
}

function samePath(a: Path, b: Path): boolean {
  return a.length === b.length && a.findLastIndex((key, index) => key !== b[index]) < 0
}

function sameNote(a: Note, b: Note): boolean {
  return a.action === b.action && a.kind === b.kind
}

export function joined(a: Lineage, b: Lineage): Lineage {
  if (b.reads.length === 0 && b.notes.length === 0) return a
  return { reads: union(a.reads, b.reads, samePath), notes: union(a.notes, b.notes, sameNote) }
}

function withoutOrder(notes: readonly Note[]): readonly Note[] {
  return notes.length === 0 ? notes : notes.filter(({ kind }) => kind !== 'order')
}

/** The note for a value that prints as what the user probably did not mean. */
export function misprint({ value, reads }: Held, printed: string, action: Action): Note | undefined {
  if (value !== null && typeof value !== 'number') return undefined
  const text = value === null ? /<no value>|<nil>/.exec(printed)?.[0] : formatValue(value)
  if (text === undefined || (value !== null && !(text.includes('e+') && printed.includes(text)))) return undefined
  return { kind: value === null ? 'no-value' : 'exponent', text, action, reads }
}

interface Stored {
  readonly entries: Map<string | number, Held>
  all: Lineage
}

/** Follows the fields of the data through one execution's maps, lists and functions. */
export class Tracker {
  /** The maps and lists of the data that have been reached, so that they are known wherever they turn up. */
  private readonly paths = new Map<object, Path>()
  /** What `dict`, `list` and `set` put into a container. */
  private readonly stored = new WeakMap<object, Stored>()

  root(data: Operand): Held {
    return this.located(data, [], NONE, false)
  }

  private located(value: Operand, path: Path, notes: readonly Note[], boxed: boolean): Held {
    if (typeof value === 'object' && value !== null) this.paths.set(value, path)
    return { value, boxed, path, reads: path.length === 0 ? NONE : [path], notes }
  }

  private pathOf(value: Operand): Path | undefined {
    return typeof value === 'object' && value !== null ? this.paths.get(value) : undefined
  }

  private storedIn(value: Operand): Stored | undefined {
    return typeof value === 'object' && value !== null ? this.stored.get(value) : undefined
  }

  /** The value found under a key of another. */
  child(parent: Held, key: string | number, value: Operand, boxed = elementType(parent.value) === ANY): Held {
    const stored = this.storedIn(parent.value)?.entries.get(key)
    if (stored?.value === value) return hold(value, stored, stored.path, boxed)
    const notes = withoutOrder(parent.notes)
    if (parent.path !== undefined && parent.path.length < LONGEST_PATH) {
      return this.located(value, [...parent.path, key], notes, boxed)
    }
    const known = this.pathOf(value)
    return known
      ? this.located(value, known, NONE, boxed)
      : hold(value, { reads: parent.reads, notes }, undefined, boxed)
  }

  /** The lineage of a value with all that has been put into it. */
  whole(held: Held): Lineage {
    return joined(held, this.storedIn(held.value)?.all ?? NO_LINEAGE)
  }

  result(called: Traits, args: readonly Held[], value: Operand): Held {
    const values = args.map((arg) => arg.value)
    if (called.stores) this.store(called.stores(values), args, value)
    const selection = called.selects?.(values)
    let lineage = NO_LINEAGE
    let path = this.pathOf(value)
    for (const [index, arg] of args.entries()) {
      if (index !== selection?.from) lineage = joined(lineage, this.whole(arg))
      else {
        const last = selection.path.length - 1
        const field = selection.path.reduce(
          (parent: Held, key, at) => this.child(parent, key, at === last && !selection.derived ? value : null, false),
          arg,
        )
        lineage = joined(field, lineage)
        if (!selection.derived) path = field.path
      }
    }
    const picked = args[called.picks?.(values) ?? -1]
    // A map that stands in for an absent one keeps that one's path, so that reads below it name the fields meant.
    if (picked) return hold(value, { ...lineage, notes: picked.notes }, picked.path ?? absentPath(args, value))
    const dropsOrder = called.sorts === true || typeof value === 'boolean'
    const notes = called.picks ? (args[selection?.from ?? -1]?.notes ?? NONE) : lineage.notes
    return hold(value, { reads: lineage.reads, notes: dropsOrder ? withoutOrder(notes) : notes }, path)
  }

  private store(places: readonly (readonly [string | number, number])[], args: readonly Held[], into: Operand): void {
    const stored = this.storedIn(into) ?? { entries: new Map(), all: NO_LINEAGE }
    this.stored.set(into as object, stored)
    for (const [key, index] of places) {
      stored.entries.set(key, args[index]!)
      stored.all = joined(stored.all, this.whole(args[index]!))
    }
  }
}

function absentPath(args: readonly Held[], value: Operand): Path | undefined {
  return typeof value === 'object' ? args.find((arg) => arg.value === null)?.path : undefined
}
