import { marshal } from '../go/json.ts'
import type { Value } from '../go/value.ts'

function defined(data: unknown): Value {
  if (Array.isArray(data)) return data.map(defined)
  if (data === null || typeof data !== 'object') return data as Value
  return Object.fromEntries(
    Object.entries(data).flatMap(([key, item]) => (item === undefined ? [] : [[key, defined(item)]])),
  )
}

/** Plain data as JSON, with every digit of an int64. The escapes that a `Terminal` adds are JSON's own. */
export function jsonLines(data: unknown): string[] {
  return marshal(defined(data), { indent: '  ', escapeHtml: false }).split('\n')
}
