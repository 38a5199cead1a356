import { sortedKeys, validUtf8 } from './bytes.ts'
import { GoError } from './error.ts'
import { formatFloat } from './format-float.ts'
import { checkDepth } from './limit.ts'
import { isSlice, Struct, Typed, type Operand } from './typed.ts'

export { unmarshal, unmarshalKube } from './json-read.ts'

export interface MarshalOptions {
  /** The indentation of one level, as for `json.MarshalIndent`. */
  readonly indent?: string
  /** Go escapes `<`, `>` and `&` unless this is false. */
  readonly escapeHtml?: boolean
}

/** Go's `json.Marshal`, with map keys sorted. Throws a `GoError` for NaN and infinities. */
export function marshal(root: Operand, { indent, escapeHtml = true }: MarshalOptions = {}): string {
  const unsafe = escapeHtml ? /[<>&\u2028\u2029\p{Cs}]/gu : /[\u2028\u2029\p{Cs}]/gu
  function string(text: string): string {
    if (!/[^ -~]|[<>&]/.test(text)) return JSON.stringify(text)
    const body = text.replace(/[^ -\u{10ffff}]|["\\]/gu, (char) => JSON.stringify(char).slice(1, -1))
    return `"${body.replace(unsafe, (char) => `\\u${validUtf8(char).charCodeAt(0).toString(16).padStart(4, '0')}`)}"`
  }
  function group(open: string, items: readonly string[], close: string, depth: number): string {
    if (indent === undefined || items.length === 0) return open + items.join(',') + close
    const margin = `\n${indent.repeat(depth)}`
    return open + margin + indent + items.join(`,${margin}${indent}`) + margin + close
  }
  function encode(value: Operand, depth: number, ordered = false): string {
    if (typeof value === 'string') return string(value)
    if (typeof value === 'number') return float(value)
    if (value === null || typeof value !== 'object') return String(value)
    if (value instanceof Typed) return encode(value.json ? value.json() : value.value, depth, value instanceof Struct)
    checkDepth(depth)
    if (isSlice(value)) {
      const items = value.map((item) => encode(item, depth + 1))
      return group('[', items, ']', depth)
    }
    const colon = indent === undefined ? ':' : ': '
    const keys = ordered ? Object.keys(value) : sortedKeys(value)
    const entries = keys.map((key) => string(key) + colon + encode(value[key]!, depth + 1))
    return group('{', entries, '}', depth)
  }
  return encode(root, 0)
}

/** Go chose JavaScript's own spelling of numbers for JSON, except that it keeps the sign of zero. */
function float(value: number): string {
  if (!Number.isFinite(value)) throw new GoError(`json: unsupported value: ${formatFloat(value, 'g')}`)
  return Object.is(value, -0) ? '-0' : String(value)
}
