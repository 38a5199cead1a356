import { sortedKeys } from '../../go/bytes.ts'
import { marshal } from '../../go/json.ts'
import type { Path } from '../../go/path.ts'
import { isList, isMap, type Value } from '../../go/value.ts'

export interface JsonLine {
  readonly text: string
  readonly path: Path
}

/** Indented JSON with sorted keys, each line with the field that it shows. */
export function jsonLines(value: Value, path: Path = [], lead = '', end = ''): JsonLine[] {
  const indent = '  '.repeat(path.length)
  const entries = isList(value)
    ? [...value.entries()]
    : isMap(value)
      ? sortedKeys(value).map((key) => [key, value[key]!] as const)
      : []
  if (entries.length === 0) return [{ text: indent + lead + marshal(value, { escapeHtml: false }) + end, path }]
  const [open, close] = isList(value) ? '[]' : '{}'
  return [
    { text: indent + lead + open, path },
    ...entries.flatMap(([key, item], index) => {
      const label = typeof key === 'string' ? `${marshal(key, { escapeHtml: false })}: ` : ''
      return jsonLines(item, [...path, key], label, index < entries.length - 1 ? ',' : '')
    }),
    { text: indent + close + end, path },
  ]
}
