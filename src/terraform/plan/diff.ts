import type { Attribute, Attributes, AttributeType } from '../../catalog/attribute.ts'
import { groupBy } from '../../go/group-by.ts'
import type { Path } from '../../go/path.ts'
import { compact, isList, isMap, jsonEqual, own, type Value, type ValueList, type ValueMap } from '../../go/value.ts'
import { isZero } from '../fields.ts'
import { asHashed, isSuppressed, stateValue } from './behaviours.ts'
import { converted, flatText, isConfigurable, serialized, setCode } from './flat.ts'

/** One entry of the plugin SDK's diff. */
export interface DiffEntry {
  readonly path: Path
  /** The flat key: `name`, `rule.#`, `tags.%`, `rule.0.port`, `rule.<hash>.port`. */
  readonly key: string
  readonly old: string
  readonly new: string
  readonly forceNew: boolean | undefined
  readonly sensitive: boolean
}

export interface PathValue {
  readonly path: Path
  readonly value: Value
}

interface Spot {
  readonly path: Path
  readonly key: string
  /** Inside a block that is going away, where no default applies and nothing computed is kept. */
  readonly removed: boolean
  /** The configuration of the nearest block. */
  readonly siblings: ValueMap
}

function inside(spot: Spot, segment: string | number, key: string | number = segment): Spot {
  return { ...spot, path: [...spot.path, segment], key: spot.key === '' ? `${key}` : `${spot.key}.${key}` }
}

/** Where a flag is unknown, or a default on which a replacement hangs, the state is accepted. That raises no false diff. */
function keepsState({ computed, forceNew, required, default: byDefault }: Attribute): boolean {
  return computed !== false || (forceNew === true && !required && byDefault === undefined)
}

/** Whether a member alone can tell two elements of a set apart. */
function identifies(member: Attribute): boolean {
  return isConfigurable(member) && member.diffSuppress === undefined && (!keepsState(member) || !!member.required)
}

/** Compares a configuration with a state by the plugin SDK's rules, and works out the values that would result. */
export class Diff {
  readonly entries: DiffEntry[] = []
  /** Paths that are known only after apply. The planned values leave them out. */
  readonly unknown: Path[] = []
  /** Configured values that a state function changed. Create and update still receive these. */
  readonly originals: PathValue[] = []
  /** The elements that stay in a set that changes, as they are configured. */
  readonly kept: PathValue[] = []

  /** The planned attributes. Whatever does not differ is the state's own value. */
  resource(attributes: Attributes, config: ValueMap, state: ValueMap | undefined): ValueMap {
    return this.#object(attributes, config, state, { path: [], key: '', removed: false, siblings: config })
  }

  #object(attributes: Attributes, config: ValueMap, state: ValueMap | undefined, spot: Spot): ValueMap {
    const planned: Record<string, Value | undefined> = { ...state }
    for (const attribute of attributes.values()) {
      const { name } = attribute
      const [old, at] = [own(state, name), { ...inside(spot, name), siblings: config }]
      const given = own(config, name) ?? (spot.removed ? null : (attribute.default ?? null))
      const isUnset = given === null || (attribute.block && isList(given) && given.length === 0)
      if (isUnset && attribute.computed && state === undefined) this.unknown.push(at.path)
      else if (isUnset && keepsState(attribute) && !(spot.removed && attribute.required)) {
        planned[name] = state === undefined ? emptyValue(attribute) : old
      } else {
        const value = this.#value(attribute, attribute.type, given, old, at)
        planned[name] = value === undefined && state === undefined ? (given ?? emptyValue(attribute)) : value
      }
    }
    return compact(planned)
  }

  #value(owner: Attribute, type: AttributeType, given: Value, old: Value | undefined, spot: Spot): Value | undefined {
    const before = this.entries.length
    const planned = this.#compare(owner, type, given, old, spot)
    if (this.entries.length === before) return old === undefined && given !== null ? planned : old
    return given === null && spot.path.at(-1) === owner.name && type.kind !== 'map' ? emptyValue(owner) : planned
  }

  #compare(owner: Attribute, type: AttributeType, given: Value, old: Value | undefined, spot: Spot): Value {
    const [items, oldItems] = [isList(given) ? given : isMap(given) ? [given] : [], isList(old) ? old : []]
    switch (type.kind) {
      case 'list':
        return this.#list(owner, type.of, items, oldItems, spot)
      case 'set': {
        const counts = (item: Value): boolean => asHashed(owner, item) !== null
        return this.#set(owner, type.of, items.filter(counts), oldItems.filter(counts), spot)
      }
      case 'map':
        return this.#map(owner, type.of, isMap(given) ? given : {}, isMap(old) ? old : {}, spot)
      case 'object': {
        const config = items.find(isMap) ?? {}
        return this.#object(type.attributes, config, isMap(old) ? old : undefined, spot)
      }
      default:
        return this.#primitive(owner, type, converted(type, given) ?? given, old, spot)
    }
  }

  #primitive(owner: Attribute, type: AttributeType, given: Value, old: Value | undefined, spot: Spot): Value {
    const value = stateValue(owner, given)
    const [from, to] = [flatText(old), flatText(value)]
    const same = type.kind === 'dynamic' ? jsonEqual(old ?? null, value) : from === to
    // A state cannot be told apart from a zero that the provider's read wrote for an unset attribute.
    if (same || (isZero(old) && isZero(value) && typeof spot.path.at(-1) === 'string')) return value
    if (to === '' && owner.computed && !spot.removed && owner.type === type) return value
    if (from !== '' && isSuppressed(owner, from, to, spot.siblings)) return value
    this.#note(owner, spot, from, to)
    if (value !== given) this.originals.push({ path: spot.path, value: given })
    return value
  }

  #list(owner: Attribute, type: AttributeType, items: ValueList, oldItems: ValueList, spot: Spot): Value {
    const isResized = oldItems.length !== items.length
    if (isResized && isSuppressed(owner, `${oldItems.length}`, `${items.length}`, spot.siblings)) {
      // Only the count is overlooked. The members of a block that is left out are compared as unset.
      return oldItems.map(
        (old, index) => this.#value(owner, type, isMap(old) ? {} : old, old, inside(spot, index)) ?? null,
      )
    }
    this.#count(owner, spot, '#', oldItems.length, items.length)
    for (let index = items.length; index < oldItems.length; index++) {
      this.#value(owner, type, null, oldItems[index], { ...inside(spot, index), removed: true })
    }
    return items.map((item, index) => this.#value(owner, type, item, oldItems[index], inside(spot, index)) ?? null)
  }

  #map(owner: Attribute, type: AttributeType, map: ValueMap, oldMap: ValueMap, spot: Spot): Value {
    const [keys, oldKeys] = [Object.keys(map).filter((key) => map[key] !== null), Object.keys(oldMap)]
    this.#count(owner, spot, '%', oldKeys.length, keys.length)
    for (const key of oldKeys) {
      if ((own(map, key) ?? null) === null) this.#note(owner, inside(spot, key), flatText(oldMap[key]), '')
    }
    const entry = (key: string): Value =>
      this.#value(owner, type, map[key]!, own(oldMap, key), inside(spot, key)) ?? null
    return Object.fromEntries(keys.map((key) => [key, entry(key)]))
  }

  /** An element stays when the state has one that it does not differ from. Any edit is a removal and an addition. */
  #set(owner: Attribute, type: AttributeType, items: ValueList, oldItems: ValueList, spot: Spot): Value {
    const textOf = (item: Value, counts = identifies): string => serialized(type, asHashed(owner, item), counts)
    const left = groupBy(oldItems, (item) => textOf(item))
    const takeMatch = (item: Value): Value | undefined => {
      const candidates = left.get(textOf(item)) ?? []
      const index = candidates.findIndex((old) => {
        const trial = new Diff()
        trial.#value(owner, type, asHashed(owner, item), asHashed(owner, old), spot)
        return trial.entries.length === 0
      })
      return index < 0 ? undefined : candidates.splice(index, 1)[0]
    }
    const distinct = [...new Map(items.map((item) => [textOf(item, isConfigurable), item])).values()]
    const before = this.entries.length
    this.#count(owner, spot, '#', oldItems.length, distinct.length)
    const kept: PathValue[] = []
    const planned = distinct.map((item, index) => {
      const at = (): Spot => inside(spot, index, setCode(type, item))
      const match = takeMatch(item)
      if (match !== undefined) kept.push({ path: [...spot.path, index], value: item })
      return match ?? this.#value(owner, type, item, undefined, at()) ?? null
    })
    const gone = [...left.values()].flat()
    gone.forEach((item, index) => {
      this.#value(owner, type, null, item, {
        ...inside(spot, planned.length + index, setCode(type, item)),
        removed: true,
      })
    })
    // One element took another's place, and only in members that are zero or computed.
    if (gone.length > 0 && this.entries.length === before) {
      this.#note(
        { ...owner, forceNew: false },
        { ...spot, key: `${spot.key}.#` },
        `${oldItems.length}`,
        `${planned.length}`,
      )
    }
    if (this.entries.length > before) for (const element of kept) this.kept.push(element)
    return planned
  }

  #count(owner: Attribute, spot: Spot, sign: '#' | '%', old: number, next: number): void {
    if (old !== next) this.#note(owner, { ...spot, key: `${spot.key}.${sign}` }, String(old), String(next))
  }

  #note({ forceNew, sensitive }: Attribute, { path, key }: Spot, old: string, next: string): void {
    this.entries.push({ path, key, old, new: next, forceNew, sensitive })
  }
}

function emptyValue({ block, type }: Attribute): Value {
  return block && type.kind !== 'object' ? [] : null
}
