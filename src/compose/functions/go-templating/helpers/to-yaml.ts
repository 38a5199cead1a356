import { encodeBase64 } from '../../../../go/base64.ts'
import { byteLength, validUtf8 } from '../../../../go/bytes.ts'
import { formatValue } from '../../../../go/fmt/index.ts'
import { Version } from '../../../../go/sprig/semver-version.ts'
import { Duration, Time } from '../../../../go/sprig/time-values.ts'
import { entriesOf, itemsOf, orderedKeys, underlying } from '../../../../go/template/values.ts'
import { formatTime, RFC3339_NANO } from '../../../../go/time/layout.ts'
import { Struct, type Operand } from '../../../../go/typed.ts'
import { compareKeys } from '../../../../kube/yaml/key-order.ts'
import { inStyle, styleOf } from '../../../../kube/yaml/write-scalar.ts'

// Go's yaml.v3 writer. Unlike kubectl's, it indents by four, indents a list under its key, and never folds a line.

const INDENT = 4
const LONGEST_SIMPLE_KEY = 128
const BINARY_LINE = /.{1,70}/g
const NOT_FINITE = new Map([
  [Infinity, '.inf'],
  [-Infinity, '-.inf'],
  [NaN, '.nan'],
])

type Entry = readonly [key: Operand, value: Operand]

export function toYaml(value: Operand): string {
  return `${write(value, 0, INDENT)}\n`
}

/** After digits that two keys share, yaml.v3 puts a letter first, where kubectl's writer puts it last. */
function compareNames(a: string, b: string): number {
  let at = 0
  while (at < a.length && a[at] === b[at]) at++
  const letters = [a[at], b[at]].filter((char) => char === undefined || /\p{L}/u.test(char))
  const flips = /\d/.test(a[at - 1] ?? '') && letters.length === 1 && letters[0] !== undefined
  return flips ? -compareKeys(a, b) : compareKeys(a, b)
}

/** Numbers and booleans come before strings. */
function compareEntries([a]: Entry, [b]: Entry): number {
  if (typeof a === 'string' && typeof b === 'string') return compareNames(a, b)
  if (typeof a === 'string' || typeof b === 'string') return typeof a === 'string' ? 1 : -1
  return Number(underlying(a)) - Number(underlying(b))
}

/** A struct's fields keep their order, with names in lower case. */
function entriesToWrite(value: Operand): Entry[] | undefined {
  if (value instanceof Struct && !value.text)
    return Object.entries(value.value).map(([name, item]) => [name.toLowerCase(), item])
  const map = entriesOf(value)
  return (
    map &&
    orderedKeys(value)
      .map(([name, key]): Entry => [key, map[name]!])
      .sort(compareEntries)
  )
}

function nextStop(indent: number): number {
  return indent + INDENT - (indent % INDENT)
}

/** A value whose first line is already indented. A collection's later lines start at `indent`, and a text's at `textIndent`. */
function write(value: Operand, indent: number, textIndent = indent): string {
  const [items, entries] = [itemsOf(value), entriesToWrite(value)]
  const lineBreak = `\n${' '.repeat(indent)}`
  if (items) return items.map((item) => `- ${write(item, indent + 2)}`).join(lineBreak) || '[]'
  return entries ? entries.map((entry) => writeEntry(entry, indent)).join(lineBreak) || '{}' : scalar(value, textIndent)
}

function writeEntry([key, value]: Entry, indent: number): string {
  const inner = nextStop(indent)
  if (typeof key === 'string' && (/[\n\r]/.test(key) || byteLength(key) > LONGEST_SIMPLE_KEY)) {
    const gap = isBlock(value) ? inner - indent - 1 : 1
    return `? ${write(key, inner)}\n${' '.repeat(indent)}:${' '.repeat(gap)}${write(value, inner)}`
  }
  return `${scalar(key, inner)}:${isBlock(value) ? `\n${' '.repeat(inner)}` : ' '}${write(value, inner)}`
}

function isBlock(value: Operand): boolean {
  if (value instanceof Struct) return !value.text
  return (itemsOf(value) ?? Object.keys(entriesOf(value) ?? {})).length > 0
}

function scalar(value: Operand, indent: number): string {
  if (value instanceof Time) {
    const text = formatTime(value, RFC3339_NANO)
    return value.type === 'time.Time' ? text : `"${text}"`
  }
  const inner = value instanceof Version || value instanceof Duration ? value.text() : underlying(value)
  if (typeof inner === 'string') return string(inner, indent)
  return inner === null ? 'null' : (NOT_FINITE.get(inner as number) ?? formatValue(inner))
}

function string(text: string, indent: number): string {
  if (validUtf8(text) !== text) {
    const lines = encodeBase64(text).match(BINARY_LINE)!
    return `!!binary ${lines.length === 1 ? lines[0] : literal(`${lines.join('\n')}\n`, indent)}`
  }
  // A tab does not rule out a block, and `<<` is not quoted.
  const style = text === '<<' ? 'plain' : styleOf(text.includes('\n') ? text.replaceAll('\t', '_') : text)
  return style === 'literal' ? literal(text, indent) : inStyle(text, style)
}

function literal(text: string, indent: number): string {
  const kept = text === '\n' || text.endsWith('\n\n')
  const header = `|${/^[ \n]/.test(text) ? INDENT : ''}${kept ? '+' : text.endsWith('\n') ? '' : '-'}`
  const margin = ' '.repeat(indent)
  // yaml.v3 loses a text's first character when that is a line break.
  const lines = text === '\n' ? [] : text.replace(/^\n/, '').replace(/\n$/, '').split('\n')
  return [header, ...lines.map((line) => line && margin + line)].join('\n')
}
