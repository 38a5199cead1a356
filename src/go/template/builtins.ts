import { toBytes } from '../bytes.ts'
import { formatValue, sprint, sprintf, sprintln } from '../fmt/index.ts'
import { isPrint } from '../quote.ts'
import { Typed, typeName, type Operand } from '../typed.ts'
import { queryEscape } from '../url.ts'
import { own } from '../value.ts'
import type { Budget } from './budget.ts'
import { comparisons } from './compare.ts'
import { fail, fn, type Functions, type TemplateFunction } from './function.ts'
import {
  AnyKeyMap,
  deepEqual,
  elementType,
  entriesOf,
  int,
  isTrue,
  itemsOf,
  lengthOf,
  printable,
  underlying,
  zeroOf,
} from './values.ts'

export const ZERO_VALUE_PANIC = 'reflect: call of reflect.Value.Type on zero Value'

function position(index: Operand, length: number, of: 'slice' | 'string'): number {
  const at = underlying(index)
  if (index === null) fail('cannot index slice/array with nil')
  if (typeof at !== 'bigint') fail(`cannot index slice/array with type ${typeName(index)}`)
  if (at < 0 || at > length) fail(`index out of range: ${at}`)
  return Number(at) < length ? Number(at) : fail(`reflect: ${of} index out of range`)
}

function indexOnce(item: Operand, index: Operand): Operand {
  if (item === null) fail('index of nil pointer')
  const [inner, items, entries] = [underlying(item), itemsOf(item), entriesOf(item)]
  if (items !== undefined) return items[position(index, items.length, 'slice')]!
  if (typeof inner === 'string') {
    const bytes = toBytes(inner)
    return new Typed('uint8', BigInt(bytes[position(index, bytes.length, 'string')]!))
  }
  if (entries === undefined) fail(`can't index item of type ${typeName(item)}`)
  if (item instanceof AnyKeyMap) {
    const name = formatValue(index)
    return deepEqual(item.keys.get(name) ?? null, index) ? (own(entries, name) ?? null) : null
  }
  if (index === null) fail('value is nil; should be of type string')
  if (typeof index !== 'string') fail(`value has type ${typeName(index)}; should be string`)
  return own(entries, index) ?? zeroOf(elementType(item))
}

function pathKey(index: Operand): string | number {
  return typeof index === 'string' ? index : Number(underlying(index))
}

/** A format with `[n]` can print one argument many times. */
function printf(format: string, args: readonly Operand[], budget: Budget): string {
  for (let mentions = format.match(/\[\d/g)?.length ?? 0; mentions > 0; mentions--) budget.walk(args)
  budget.spend(format.split('%').length * 4)
  return sprintf(format, args)
}

function escaper(escape: (text: string) => string): TemplateFunction {
  return fn('values ...tree', (values, { budget }) => {
    const text = sprint(values.map(printable))
    budget.spend(text.length / 2)
    return escape(text)
  })
}

const HTML = { '"': '&#34;', "'": '&#39;', '&': '&amp;', '<': '&lt;', '>': '&gt;', '\0': '\ufffd' }

function escapeScript(char: string): string {
  if ('\\\'"'.includes(char)) return `\\${char}`
  return char > '\x7f' && isPrint(char) ? char : sprintf('\\u%04X', [BigInt(char.codePointAt(0)!)])
}

function shortCircuit(stopsAt: boolean): TemplateFunction {
  return fn('first any, others ...any', () => null, { stopsAt })
}

/** The functions of text/template itself, but for `slice`, which sprig replaces. */
export const builtins: Functions = {
  ...comparisons,
  and: shortCircuit(false),
  or: shortCircuit(true),
  not: fn('value any', (value) => !isTrue(value)),
  len: fn(
    'value any',
    (value, { budget, isFirstBoxed }) => {
      if (value === null) fail(isFirstBoxed ? 'len of nil pointer' : ZERO_VALUE_PANIC)
      const length = lengthOf(value) ?? fail(`len of type ${typeName(value)}`)
      budget.spend(itemsOf(value) ? 0 : length / (typeof value === 'string' ? 16 : 2))
      return int(length)
    },
    { sorts: true },
  ),
  index: fn(
    'collection any, keys ...tree',
    (collection, keys, { budget }) =>
      keys.reduce(
        (item: Operand, key) => {
          if (typeof item === 'string') budget.handle(item)
          return indexOnce(item, key)
        },
        collection ?? fail('index of untyped nil'),
      ),
    { selects: ([, ...keys]) => ({ from: 0, path: keys.map(pathKey) }) },
  ),
  // No value that a template can reach is a function.
  call: fn('function any, arguments ...any', (callee, _args, { firstArgument }) =>
    fail(callee === null ? 'call of nil' : `non-function ${firstArgument()} of type ${typeName(callee)}`),
  ),
  print: fn('values ...tree', sprint),
  println: fn('values ...tree', sprintln),
  printf: fn('format string, values ...tree', (format, values, { budget }) => printf(format, values, budget)),
  html: escaper((text) => Array.from(text, (char) => own(HTML, char) ?? char).join('')),
  js: escaper((text) => text.replace(/[^ -\x7f]|[\\'"<>&=]/gu, escapeScript)),
  urlquery: escaper(queryEscape),
}
