import type { Attributes } from '../../catalog/attribute.ts'
import { sortedKeys } from '../../go/bytes.ts'
import { GoError } from '../../go/error.ts'
import { isList, isMap, own, withKey, type Value, type ValueList, type ValueMap } from '../../go/value.ts'
import type { Sharing } from './model.ts'

/** The IDs or names by which a child points at its parents. */
export function parentKeysOf({ by }: Sharing, child: ValueMap): string[] {
  return itemsOf(own(child, by)).filter((key) => typeof key === 'string')
}

/** What a child puts into its parent's attribute. */
export function shareOf({ share }: Sharing, child: ValueMap | undefined): Value | undefined {
  if (child === undefined) return undefined
  return typeof share === 'string' ? own(child, share) : share(child)
}

/** The parent's attribute once a child's share has changed. It throws when the cloud refuses a duplicate. */
export function withShare(
  row: Sharing,
  held: Value | undefined,
  before: Value | undefined,
  after: Value | undefined,
): Value | undefined {
  if (row.form === 'whole') return after
  if (row.form === 'entries') {
    const kept = Object.keys(isMap(before) ? before : {}).reduce(
      (map, key) => withKey(map, key, undefined),
      isMap(held) ? held : {},
    )
    return { ...kept, ...(isMap(after) ? after : {}) }
  }
  const kept = without(row, itemsOf(held), itemsOf(before))
  const added = without(row, itemsOf(after), kept)
  return [...kept, ...added]
}

export function refuseDuplicate(row: Sharing, held: Value | undefined, share: Value | undefined): void {
  if (row.duplicate !== undefined && share !== undefined && holds(row, held, share)) throw new GoError(row.duplicate)
}

/** A child once its parent's attribute has been written. Undefined when that took away its share, or changed one that is its identity. */
export function childAfter(
  row: Sharing,
  held: Value | undefined,
  child: ValueMap,
  attributes: Attributes,
): ValueMap | undefined {
  const share = shareOf(row, child)
  if (share === undefined || holds(row, held, share)) return child
  const overwritten = row.form === 'whole' && typeof row.share === 'string' && canonical(held) !== ''
  return overwritten && attributes.get(row.share)?.forceNew !== true ? withKey(child, row.share, held) : undefined
}

function holds(row: Sharing, held: Value | undefined, share: Value): boolean {
  if (row.form === 'whole') return canonical(held) === canonical(share)
  if (row.form === 'items') return without(row, itemsOf(share), itemsOf(held)).length === 0
  return isMap(share) && isMap(held) && Object.entries(share).every(([key, value]) => own(held, key) === value)
}

function itemsOf(value: Value | undefined): ValueList {
  if (value === undefined) return []
  return isList(value) ? value : [value]
}

function without({ identity }: Sharing, items: ValueList, others: ValueList): ValueList {
  const keyOf = (item: Value): string =>
    identity !== undefined && isMap(item) ? identity.map((name) => canonical(item[name])).join() : canonical(item)
  const taken = new Set(others.map(keyOf))
  return items.filter((item) => !taken.has(keyOf(item)))
}

/** A text that is the same for values that differ only in order and in zero values, and empty for a zero value. */
function canonical(value: Value | undefined): string {
  if (!isList(value) && !isMap(value)) return value ? JSON.stringify(String(value)) : ''
  const parts = isList(value)
    ? value.map(canonical).sort()
    : sortedKeys(value).map((key) => canonical(value[key]).replace(/^(?=.)/, () => `${key}:`))
  const text = parts.filter((part) => part !== '').join()
  return text && `(${text})`
}
