import { byteLength, compareStrings, sliceBytes } from '../bytes.ts'
import { formatValue } from '../fmt/index.ts'
import { quote } from '../quote.ts'
import { split, substring, toLower, toUpper, trimSpace, trimWhere } from '../strings.ts'
import type { Budget } from '../template/budget.ts'
import { fail, fn, type Context, type Functions, type TemplateFunction } from '../template/function.ts'
import { itemsOf, stringList } from '../template/values.ts'
import { Typed, type Operand } from '../typed.ts'
import { toText, toTexts } from './cast.ts'

function repeat(count: number, text: string, { budget }: Context): string {
  if (count < 0) fail('strings: negative Repeat count')
  budget.allowText(count * text.length)
  return text === '' ? '' : text.repeat(count)
}

export function joinWithin(budget: Budget, parts: readonly string[], separator: string): string {
  budget.allowText(parts.reduce((sum, part) => sum + part.length + separator.length, -separator.length))
  budget.spend(parts.length / 4)
  return parts.join(separator)
}

function indent(spaces: number, text: string, context: Context): string {
  const margin = repeat(spaces, ' ', context)
  return margin + joinWithin(context.budget, text.split('\n'), `\n${margin}`)
}

function replace(old: string, replacement: string, text: string, { budget }: Context): string {
  return joinWithin(budget, old === '' ? ['', ...split(text, ''), ''] : text.split(old), replacement)
}

function trunc(count: number, text: string): string {
  const length = byteLength(text)
  return count < 0 ? sliceBytes(text, Math.max(length + count, 0)) : sliceBytes(text, 0, count)
}

function substr(start: number, end: number, text: string): string {
  if (start < 0) return substring(text, 0, end)
  return substring(text, start, end < 0 || end > byteLength(text) ? undefined : end)
}

/** The parts under the keys `_0`, `_1` and so on. */
function numbered(parts: readonly string[], { budget }: Context): Operand {
  budget.spend(parts.length * 2)
  return new Typed('map[string]string', Object.fromEntries(parts.map((part, index) => [`_${index}`, part])))
}

/** A function that prints each of its arguments but the nils, with spaces between. */
function spaced(print: (value: Operand) => string): TemplateFunction {
  return fn('values ...tree', (values) =>
    values
      .filter((value) => value !== null)
      .map(print)
      .join(' '),
  )
}

const trimAll = fn('characters string, text string', (characters, text, { budget }) => {
  const unwanted = new Set(characters)
  budget.spend(text.length / 4)
  return trimWhere(text, (char) => unwanted.has(char))
})

export const strings: Functions = {
  hello: fn('', () => 'Hello!'),
  upper: fn('text string', toUpper),
  lower: fn('text string', toLower),
  trim: fn('text string', trimSpace),
  trimAll,
  trimall: trimAll,
  trimPrefix: fn('prefix string, text string', (prefix, text) =>
    text.startsWith(prefix) ? text.slice(prefix.length) : text,
  ),
  trimSuffix: fn('suffix string, text string', (suffix, text) =>
    text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text,
  ),
  trunc: fn('count int, text string', trunc),
  substr: fn('start int, end int, text string', substr),
  repeat: fn('count int, text string', repeat),
  contains: fn('part string, text string', (part, text) => text.includes(part)),
  hasPrefix: fn('prefix string, text string', (prefix, text) => text.startsWith(prefix)),
  hasSuffix: fn('suffix string, text string', (suffix, text) => text.endsWith(suffix)),
  quote: spaced((value) => quote(toText(value))),
  squote: spaced((value) => `'${formatValue(value)}'`),
  cat: spaced(formatValue),
  indent: fn('spaces int, text string', indent),
  nindent: fn('spaces int, text string', (spaces, text, context) => `\n${indent(spaces, text, context)}`),
  replace: fn('old string, new string, text string', replace),
  plural: fn('one string, many string, count int', (one, many, count) => (count === 1 ? one : many)),
  toString: fn('value tree', toText),
  toStrings: fn('list tree', (list) => stringList(toTexts(list))),
  join: fn('separator string, list tree', (separator, list, { budget }) =>
    joinWithin(budget, toTexts(list), separator),
  ),
  splitList: fn('separator string, text string', (separator, text) => stringList(split(text, separator))),
  split: fn('separator string, text string', (separator, text, context) => numbered(split(text, separator), context)),
  splitn: fn('separator string, count int, text string', (separator, count, text, context) =>
    numbered(split(text, separator, count), context),
  ),
  sortAlpha: fn(
    'list tree',
    (list) => {
      if (itemsOf(list) === undefined) return stringList([toText(list)])
      // A `[]string` is sorted in place, so a variable that holds it is sorted too.
      if (list instanceof Typed && list.type === '[]string') (list.value as string[] | null)?.sort(compareStrings)
      return list instanceof Typed && list.type === '[]string' ? list : stringList(toTexts(list).sort(compareStrings))
    },
    { sorts: true },
  ),
}
