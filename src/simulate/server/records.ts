import { uidOf } from '../../compose/metadata.ts'
import type { ValueMap } from '../../go/value.ts'
import type { Owners } from '../../kube/apply/owners.ts'
import type { KubeObject } from '../../kube/object.ts'
import { objectKey, typeKey, type ObjectRef, type TypeRef } from '../../trace/place.ts'

/** A stored object, with what the API server keeps beside it. */
export interface Entry {
  object: KubeObject
  owners: Owners
  /** What each owner last applied, for as long as applying it again could change nothing. */
  readonly applied: Map<string, { readonly object: KubeObject; readonly subresource: string | undefined }>
  /** Merge patches that are laid over every later write to its status. */
  readonly pinned: ValueMap[]
}

/** The stored objects, in the order of their creation. */
export class Records {
  /** The UIDs of the objects that have been removed. */
  readonly gone = new Set<string>()
  private readonly byKey = new Map<string, Entry>()
  private readonly byType = new Map<string, Set<Entry>>()
  private readonly lives = new Map<string, number>()

  get size(): number {
    return this.byKey.size
  }

  get(ref: ObjectRef): Entry | undefined {
    return this.byKey.get(objectKey(ref))
  }

  /** It also yields what is added while it runs. */
  all(): Iterable<Entry> {
    return this.byKey.values()
  }

  ofType(type: TypeRef): Iterable<Entry> {
    return this.byType.get(typeKey(type)) ?? []
  }

  /** How many objects have had this name so far. */
  livesOf(ref: ObjectRef): number {
    return this.lives.get(objectKey(ref)) ?? 0
  }

  add(ref: ObjectRef, object: KubeObject, owners: Owners): Entry {
    const entry: Entry = { object, owners, applied: new Map(), pinned: [] }
    this.byKey.set(objectKey(ref), entry)
    this.byType.set(typeKey(ref), (this.byType.get(typeKey(ref)) ?? new Set<Entry>()).add(entry))
    this.lives.set(objectKey(ref), this.livesOf(ref) + 1)
    return entry
  }

  remove(ref: ObjectRef, entry: Entry): void {
    this.byKey.delete(objectKey(ref))
    this.byType.get(typeKey(ref))?.delete(entry)
    this.gone.add(uidOf(entry.object))
  }
}
