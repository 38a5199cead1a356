import { sortedKeys } from '../../src/go/bytes.ts'
import { isList, isMap, type Value } from '../../src/go/value.ts'
import type { Pair } from './replay.ts'

export interface Difference {
  readonly attribute: string
  readonly recorded: string
  readonly ours: string
}

/** The random part of an ID or a time, which the recordings number in their own way. */
const RANDOM = /(?<=-)[\da-f]{8,}\b|(?<=^A[A-Z]{3})[\dA-Z]{16,}$|^[\da-f]{64}$|^Z[\dA-Z]{13}$|^20\d\d-.*Z$|(?<=-az)\d$/g
const GENERATED_NAME = /(?<=^terraform-)[\da-f]{26}$/

/** A value as text. A set is recorded in no fixed order, so it is not `ordered`. */
function spelt(value: Value | undefined, text: (scalar: string) => string, ordered: boolean): string {
  if (isList(value)) {
    const items = value.map((item) => spelt(item, text, ordered))
    return `[${(ordered ? items : items.sort()).join(', ')}]`
  }
  if (!isMap(value)) return typeof value === 'string' ? JSON.stringify(text(value)) : String(value ?? null)
  const keys = sortedKeys(value).filter((key) => value[key] !== null)
  return `{${keys.map((key) => `${key}: ${spelt(value[key], text, true)}`).join(', ')}}`
}

/** Null and empty are told apart. Only what the cloud makes up is compared by its shape. */
export function differencesIn({ recorded, ours, config, schema }: Pair): Difference[] {
  if (recorded === undefined || ours === undefined) {
    const [theirs, mine] = [recorded, ours].map((state) => (state === undefined ? 'absent' : 'present'))
    return theirs === mine ? [] : [{ attribute: 'the object', recorded: theirs!, ours: mine! }]
  }
  return sortedKeys({ ...recorded, ...ours }).flatMap((attribute) => {
    const text = (scalar: string): string => scalar.replace(attribute in config ? GENERATED_NAME : RANDOM, '…')
    const ordered = schema.attributes.get(attribute)?.type.kind !== 'set'
    const [theirs, mine] = [spelt(recorded[attribute], text, ordered), spelt(ours[attribute], text, ordered)]
    return theirs === mine ? [] : [{ attribute, recorded: theirs, ours: mine }]
  })
}
