import { runes } from '../../bytes.ts'
import { GoError } from '../../error.ts'
import type { Functions } from '../library.ts'
import { spendOnText } from '../meter.ts'
import { typeName, type CelList } from '../values.ts'
import { formatString } from './format.ts'

const QUOTED = new Map(Array.from('\x07\b\f\n\r\t\v\\"', (character, index) => [character, `\\${'abfnrtv\\"'[index]}`]))
const SPACE = /\p{White_Space}/u

/** Offsets count code points, and may stand at the end. */
function offset(characters: readonly string[], index: bigint): number {
  if (index < 0 || index > characters.length) throw new GoError(`index out of range: ${index}`)
  return Number(index)
}

function substring(text: string, start: bigint, end?: bigint): string {
  const characters = runes(text)
  if (end !== undefined && start > end) throw new GoError(`invalid substring range. start: ${start}, end: ${end}`)
  return characters.slice(offset(characters, start), end === undefined ? end : offset(characters, end)).join('')
}

function search(method: 'indexOf' | 'lastIndexOf'): (text: string, part: string, from?: bigint) => bigint {
  return (text, part, from) => {
    if (from !== undefined && from < 0) throw new GoError(`index out of range: ${from}`)
    if (from !== undefined && part === '') return from
    const characters = runes(text)
    if (from !== undefined && from >= characters.length) return -1n
    const found = text[method](part, from === undefined ? from : characters.slice(0, Number(from)).join('').length)
    return found < 0 ? -1n : BigInt(runes(text.slice(0, found)).length)
  }
}

/** Go's `strings.SplitN`. */
function split(text: string, separator: string, limit = -1n): string[] {
  const parts = separator === '' ? runes(text) : text.split(separator)
  if (limit < 0 || limit >= parts.length) return parts
  const kept = Number(limit) - 1
  return limit === 0n ? [] : [...parts.slice(0, kept), parts.slice(kept).join(separator)]
}

function joinAll(items: CelList, separator = ''): string {
  const parts = items.map((item) => {
    if (typeof item !== 'string') throw new GoError(`join: invalid input: ${typeName(item)}`)
    spendOnText(item.length + separator.length)
    return item
  })
  return parts.join(separator)
}

function replace(text: string, old: string, next: string, limit = -1n): string {
  const parts = old === '' ? ['', ...runes(text), ''] : text.split(old)
  const count = limit < 0 ? parts.length : Number(limit) + 1
  return [joinAll(parts.slice(0, count), next), ...parts.slice(count)].join(old)
}

function trim(text: string): string {
  let [start, end] = [0, text.length]
  while (start < end && SPACE.test(text[start]!)) start++
  while (end > start && SPACE.test(text[end - 1]!)) end--
  return text.slice(start, end)
}

/** cel-go's string extensions, version 2. */
export const STRINGS: Functions = {
  'string.charAt(int): string': (text: string, index: bigint) => runes(text)[offset(runes(text), index)] ?? '',
  'string.indexOf(string): int': search('indexOf'),
  'string.indexOf(string, int): int': search('indexOf'),
  'string.lastIndexOf(string): int': search('lastIndexOf'),
  'string.lastIndexOf(string, int): int': search('lastIndexOf'),
  'string.lowerAscii(): string': (text: string) => text.replace(/[A-Z]+/g, (run) => run.toLowerCase()),
  'string.upperAscii(): string': (text: string) => text.replace(/[a-z]+/g, (run) => run.toUpperCase()),
  'string.replace(string, string): string': replace,
  'string.replace(string, string, int): string': replace,
  'string.split(string): list<string>': split,
  'string.split(string, int): list<string>': split,
  'string.substring(int): string': substring,
  'string.substring(int, int): string': substring,
  'string.trim(): string': trim,
  'string.format(list<dyn>): string': formatString,
  'list<string>.join(): string': joinAll,
  'list<string>.join(string): string': joinAll,
  'strings::quote(string): string': (text: string) =>
    `"${Array.from(text, (character) => QUOTED.get(character) ?? character).join('')}"`,
}
