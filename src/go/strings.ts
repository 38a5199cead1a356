import { byteLength, isAscii, sliceBytes, validUtf8 } from './bytes.ts'
import { GoError } from './error.ts'

// The parts of Go's `strings` and `unicode` that differ from JavaScript's.

/** Go maps one character to one, so `ß` has no upper case. */
function mapCase(text: string, convert: (text: string) => string): string {
  if (isAscii(text)) return convert(text)
  return validUtf8(text).replace(/[ -~]+|[^ -~]/gu, (part) => {
    const mapped = convert(part)
    return part === 'İ' && mapped !== part ? 'i' : mapped.length === part.length ? mapped : part
  })
}

export function toUpper(text: string): string {
  return mapCase(text, (part) => part.toUpperCase())
}

export function toLower(text: string): string {
  return mapCase(text, (part) => part.toLowerCase())
}

export function isSpace(char: string): boolean {
  return /\p{White_Space}/u.test(char)
}

export function trimWhere(text: string, unwanted: (char: string) => boolean): string {
  const chars = Array.from(text)
  const start = chars.findIndex((char) => !unwanted(char))
  return start < 0 ? '' : chars.slice(start, chars.findLastIndex((char) => !unwanted(char)) + 1).join('')
}

export function trimSpace(text: string): string {
  return /[\u0085\ufeff]/.test(text) ? trimWhere(text, isSpace) : text.trim()
}

/** `strings.SplitN`: at most `limit` parts, or all when it is negative. An empty separator splits into characters. */
export function split(text: string, separator: string, limit = -1): string[] {
  if (limit === 0) return []
  const parts = separator === '' ? Array.from(text) : text.split(separator)
  if (limit < 0 || parts.length <= limit) return parts
  return [...parts.slice(0, limit - 1), parts.slice(limit - 1).join(separator)]
}

/** `text[start:end]` by bytes, with the words of Go's panics. */
export function substring(text: string, start: number, end = byteLength(text)): string {
  const length = byteLength(text)
  let bounds: string | undefined
  if (end < 0) bounds = `[:${end}]`
  else if (end > length) bounds = `[:${end}] with length ${length}`
  else if (start < 0) bounds = `[${start}:]`
  else if (start > end) bounds = `[${start}:${end}]`
  if (bounds !== undefined) throw new GoError(`runtime error: slice bounds out of range ${bounds}`)
  return sliceBytes(text, start, end)
}
