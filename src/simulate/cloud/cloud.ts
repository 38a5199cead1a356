import { GoError, goMessage } from '../../go/error.ts'
import { isList, jsonEqual, own, withKey, type ValueMap } from '../../go/value.ts'
import { objectKey, type ObjectRef, type Place } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import type { Write } from '../../trace/step.ts'
import { complete } from './complete.ts'
import type { CloudType, Sharing } from './model.ts'
import { genericId } from './models/conventions.ts'
import { Refusal } from './refusal.ts'
import { childAfter, parentKeysOf, refuseDuplicate, shareOf, withShare } from './sharing.ts'
import { digitsFor, expand } from './template.ts'

/** An object in the cloud. Only the `Cloud` changes it. */
export interface Held {
  readonly type: CloudType
  readonly id: string
  /** Another ID under which the provider looks for it. */
  readonly alias: string
  place: Place
  attributes: ValueMap
  /** The little that was said of an object that is only taken to exist, until a resource imports it. */
  sketch?: ValueMap | undefined
}

export interface NewObject extends Pick<Held, 'type' | 'id' | 'alias' | 'sketch'> {
  readonly owner: ObjectRef
  readonly attributes: ValueMap
}

/** A creation failed after the object was made. */
export class HalfMade extends GoError {
  readonly held: Held
  /** The argument that was refused, where one is known. */
  readonly attribute: string | undefined

  constructor(held: Held, refusal: unknown) {
    super(goMessage(refusal))
    this.held = held
    this.attribute = refusal instanceof Refusal ? refusal.attribute : undefined
  }
}

/** Every provider's cloud, as one account. Each change is written to the trace under the step that is given. */
export class Cloud {
  /** Each ID with made-up digits so far, with the resource that it was for. */
  readonly issued = new Map<string, string>()
  private readonly deletedIds = new Set<string>()
  private readonly byType = new Map<string, Set<Held>>()
  private readonly byId = new Map<string, Held[]>()
  private readonly seed: string

  constructor(seed: string) {
    this.seed = seed
  }

  all(): Held[] {
    return [...this.byType.values()].flatMap((objects) => [...objects])
  }

  /** Names can repeat from one region to the next. An object or a search with no region matches any. */
  find(type: string, id: string, region?: ValueMap[string]): Held | undefined {
    const matches = ({ attributes }: Held): boolean => !region || !attributes.region || attributes.region === region
    return this.byId.get(`${type} ${id}`)?.find(matches)
  }

  /** A new ID. Its made-up digits were never given before. */
  issue(type: CloudType, sent: ValueMap, owner: ObjectRef): string {
    const template = type.model?.id ?? genericId(type)
    const object = complete(type, sent, this.saltFor(owner))
    const withDigits = (salt: string): string => expand(template, object, (length) => digitsFor(salt, length))
    let id = withDigits(this.saltFor(owner))
    if (!/\{[#^]/.test(template)) return id
    while (this.issued.has(id)) id = withDigits(`${id} ${this.issued.size}`)
    this.issued.set(id, objectKey(owner))
    return id
  }

  /** Creates an object as a provider does. It throws a `GoError` when the cloud refuses. */
  create(object: NewObject, step: Recorder): Held {
    const { type, id, attributes } = object
    const existing = this.find(type.schema.type, id, attributes.region)
    if (existing !== undefined) {
      this.update(existing, attributes, step)
      return existing
    }
    let accepted: ValueMap
    try {
      accepted = this.accept(type, attributes, attributes)
    } catch (refusal) {
      const first = (type.model?.setAfterwards ?? []).reduce((rest, name) => withKey(rest, name, undefined), attributes)
      throw new HalfMade(this.add({ ...object, attributes: this.accept(type, first, first) }, step), refusal)
    }
    for (const [row, parent] of this.parentsOf(type, accepted)) {
      refuseDuplicate(row, own(parent.attributes, row.attribute), shareOf(row, accepted))
    }
    return this.add({ ...object, attributes: accepted }, step)
  }

  /** Puts in an object that was there before the run. */
  add({ owner, attributes, ...identity }: NewObject, step: Recorder, origin?: Write['origin']): Held {
    const { type, id } = identity
    const held: Held = { ...identity, place: { store: 'cloud', ref: owner, resource: id }, attributes: {} }
    this.fill(held, attributes)
    const { type: name } = type.schema
    this.byType.set(name, (this.byType.get(name) ?? new Set<Held>()).add(held))
    for (const key of keysOf(held)) this.byId.set(key, [...(this.byId.get(key) ?? []), held])
    step.write(held.place, undefined, held.attributes, { origin })
    this.tellParents(type, undefined, held.attributes, step)
    return held
  }

  /** Replaces the given attributes as a provider does, a null clearing one. It throws when the cloud refuses. */
  update(held: Held, changed: ValueMap, step: Recorder): void {
    const next = this.accept(held.type, { ...held.attributes, ...changed }, changed)
    this.overwrite(held, next, step, { paths: Object.keys(changed).map((name) => [name]) })
  }

  /** Sets an object's attributes with no check. Its parents and children follow. */
  overwrite(held: Held, attributes: ValueMap, step: Recorder, about: Pick<Write, 'paths' | 'origin'> = {}): void {
    const before = held.attributes
    this.write(held, this.completed(held, attributes), step, about)
    this.tellParents(held.type, before, held.attributes, step)
    this.tellChildren(held, before, step)
  }

  /** Deletes an object, with its share in its parents and with its children. */
  remove(held: Held, step: Recorder): void {
    const children = this.childrenOf(held)
    this.drop(held, step)
    for (const child of new Set(children.map(([, object]) => object))) this.drop(child, step)
    this.tellParents(held.type, held.attributes, undefined, step)
  }

  /** Files an object under the managed resource that imports it. */
  handOver(held: Held, owner: ObjectRef, attributes: ValueMap, step: Recorder): void {
    step.read(held.place, held.attributes)
    step.write(held.place, held.attributes, undefined)
    held.place = { ...held.place, ref: owner }
    held.sketch = undefined
    this.fill(held, attributes)
    step.write(held.place, undefined, held.attributes)
  }

  /** Gives a new object its attributes, with the shares of the children that were there before it. */
  private fill(held: Held, attributes: ValueMap): void {
    held.attributes = this.completed(held, attributes)
    for (const [row, child] of this.childrenOf(held)) {
      const share = shareOf(row, child.attributes)
      if (share === undefined) continue
      const shared = withShare(row, own(held.attributes, row.attribute), undefined, share)
      held.attributes = withKey(held.attributes, row.attribute, shared)
    }
  }

  private accept(type: CloudType, attributes: ValueMap, changed: ValueMap): ValueMap {
    for (const [name, value] of Object.entries(changed)) {
      const gone = (isList(value) ? value : [value]).find((id) => typeof id === 'string' && this.deletedIds.has(id))
      if (typeof gone === 'string') throw new Refusal(name, `NotFound: ${name} "${gone}" does not exist`)
    }
    return type.model?.accept?.(attributes) ?? attributes
  }

  private completed({ type, id, place }: Held, attributes: ValueMap): ValueMap {
    return complete(type, { ...attributes, id }, this.saltFor(place.ref))
  }

  private saltFor(owner: ObjectRef): string {
    return `${this.seed} ${objectKey(owner)} `
  }

  private write(held: Held, next: ValueMap, step: Recorder, about?: Pick<Write, 'paths' | 'origin'>): void {
    const after = jsonEqual(next, held.attributes) ? held.attributes : next
    if (after === held.attributes && about === undefined) return
    step.write(held.place, held.attributes, after, about)
    held.attributes = after
  }

  private drop(held: Held, step: Recorder): void {
    this.byType.get(held.type.schema.type)?.delete(held)
    for (const key of keysOf(held)) this.byId.set(key, this.byId.get(key)?.filter((other) => other !== held) ?? [])
    if (this.issued.has(held.id)) this.deletedIds.add(held.id)
    step.write(held.place, held.attributes, undefined)
  }

  private tellParents(
    type: CloudType,
    before: ValueMap | undefined,
    after: ValueMap | undefined,
    step: Recorder,
  ): void {
    for (const [row, parent] of this.parentsOf(type, after ?? before ?? {})) {
      const [old, share] = [shareOf(row, before), shareOf(row, after)]
      if (jsonEqual(old, share)) continue
      const previous = parent.attributes
      const shared = withShare(row, own(previous, row.attribute), old, share)
      this.write(parent, this.completed(parent, withKey(previous, row.attribute, shared)), step)
      if (old !== undefined || row.form !== 'items') this.tellChildren(parent, previous, step)
    }
  }

  private tellChildren(parent: Held, before: ValueMap, step: Recorder): void {
    for (const [row, child] of this.childrenOf(parent)) {
      const held = own(parent.attributes, row.attribute)
      if (jsonEqual(held, own(before, row.attribute))) continue
      const after = childAfter(row, held, child.attributes, child.type.schema.attributes)
      if (after === undefined) this.drop(child, step)
      else this.write(child, after, step)
    }
  }

  private parentsOf(type: CloudType, child: ValueMap): [Sharing, Held][] {
    return type.sharing.flatMap((row) => {
      if (row.child !== type.schema.type) return []
      const { parentKey } = row
      const parents = parentKeysOf(row, child).flatMap((key) =>
        parentKey === undefined
          ? (this.find(row.parent, key) ?? [])
          : this.ofType(row.parent).filter(({ attributes }) => attributes[parentKey] === key),
      )
      return parents.map((parent): [Sharing, Held] => [row, parent])
    })
  }

  private childrenOf({ type, attributes }: Held): [Sharing, Held][] {
    return type.sharing.flatMap((row) => {
      const key = own(attributes, row.parentKey ?? 'id')
      if (row.parent !== type.schema.type || typeof key !== 'string') return []
      const children = this.ofType(row.child).filter((child) => parentKeysOf(row, child.attributes).includes(key))
      return children.map((child): [Sharing, Held] => [row, child])
    })
  }

  private ofType(type: string): Held[] {
    return [...(this.byType.get(type) ?? [])]
  }
}

function keysOf({ type, id, alias }: Held): string[] {
  return [...new Set([id, alias || id])].map((key) => `${type.schema.type} ${key}`)
}
