import type { Attribute, AttributeType } from '../../catalog/attribute.ts'
import { sortedKeys, toBytes } from '../../go/bytes.ts'
import { formatFloat } from '../../go/strconv.ts'
import { isList, isMap, own, type Value } from '../../go/value.ts'
import { stateValue } from './behaviours.ts'

// The plugin SDK compares values as strings under dotted keys.

/** A primitive as the SDK holds it. Unset is the empty string. */
export function flatText(value: Value | undefined): string {
  if (value === undefined || value === null || isList(value) || isMap(value)) return ''
  return typeof value === 'number' ? formatFloat(value, 'f', -1) : String(value)
}

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i

/** A primitive converted to the attribute's type as Terraform converts it, or undefined when it cannot be. */
export function converted({ kind }: AttributeType, value: Value): Value | undefined {
  if (kind === 'dynamic' || value === null) return value
  if (isList(value) || isMap(value)) return undefined
  if (kind === 'string') return flatText(value)
  if (typeof value !== 'string') return (kind === 'bool') === (typeof value === 'boolean') ? value : undefined
  if (kind === 'number') return NUMBER.test(value) ? Number(value) : undefined
  return own({ true: true, 1: true, false: false, 0: false }, value)
}

/** The text that the SDK hashes for an element of a set, over the members that `counts` accepts. */
export function serialized(
  type: AttributeType,
  value: Value | undefined,
  counts: (member: Attribute) => boolean,
): string {
  const inner = (item: Value | undefined): string => ('of' in type ? serialized(type.of, item, counts) : '')
  const items = isList(value) ? value : []
  const map = isMap(value) ? value : {}
  switch (type.kind) {
    case 'list':
      return `(${items.map(inner).join('')});`
    case 'set':
      return `{${[...new Set(items.map(inner))].sort().join('')}};`
    case 'map': {
      const entries = sortedKeys(map).map((key) => `${key}:${inner(map[key])}`)
      return `[${entries.join('')}];`
    }
    case 'object': {
      const members = [...type.attributes.values()].filter(counts).map((member) => {
        const held = stateValue(member, own(map, member.name) ?? member.default ?? null)
        return `${member.name}:${serialized(member.type, held, counts)}`
      })
      return `<${members.join('')}>;`
    }
    case 'bool':
      return converted(type, value ?? null) ? '1;' : '0;'
    default:
      return `${flatText(value) || (type.kind === 'number' ? '0' : '')};`
  }
}

export function isConfigurable({ computed, optional, required }: Attribute): boolean {
  return computed !== true || optional !== false || required === true
}

/** The number that stands for a set's element in a flat key: the CRC-32 of its text. */
export function setCode(type: AttributeType, element: Value): number {
  const text = serialized(type, element, isConfigurable)
  let crc = -1
  for (const byte of toBytes(type.kind === 'object' ? text.slice(1, -2) : text)) {
    crc ^= byte
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0)
  }
  return ~crc >>> 0
}
