import { formatValue } from '../fmt/index.ts'
import { fail, fn, type Functions, type TemplateFunction } from '../template/function.ts'
import { deepEqual, isTrue, itemsOf, kindOf, NIL_LIST } from '../template/values.ts'
import { Typed, typeName, type Operand } from '../typed.ts'
import { toInt64 } from './cast.ts'

export const NIL_PANIC = 'runtime error: invalid memory address or nil pointer dereference'

/** The items of a list. For any other value, the error is `refusal` with the value's kind in place of `%s`. */
function items(list: Operand, refusal: string): readonly Operand[] {
  return itemsOf(list) ?? fail(list === null ? NIL_PANIC : refusal.replace('%s', kindOf(list)))
}

function finding(name: string, list: Operand): readonly Operand[] {
  return items(list, `Cannot find ${name} on type %s`)
}

function ofList(name: string, run: (items: readonly Operand[]) => Operand): TemplateFunction {
  return fn('list any', (list) => run(finding(name, list)))
}

function end(name: 'first' | 'last'): TemplateFunction {
  const indexIn = (list: Operand): number => (name === 'first' ? 0 : Math.max((itemsOf(list)?.length ?? 0) - 1, 0))
  return fn('list any', (list) => finding(name, list)[indexIn(list)] ?? null, {
    selects: ([list = null]) => ({ from: 0, path: [indexIn(list)] }),
  })
}

/** Only values that print alike can be equal, so few pairs are compared. */
function uniq(list: readonly Operand[]): Operand[] {
  const seen = new Map<string, Operand[]>()
  return list.filter((item) => {
    const text = formatValue(item)
    const alike = seen.get(text) ?? []
    if (alike.some((other) => deepEqual(item, other))) return false
    seen.set(text, [...alike, item])
    return true
  })
}

function chunk(size: number, list: Operand): Operand {
  const all = items(list, 'Cannot chunk type %s')
  const length = Math.floor((all.length - 1) / size) + 1
  if (!(length >= 0) || size === 0 || (size < 0 && length > 0)) fail('runtime error: makeslice: len out of range')
  const chunks = Array.from({ length }, (_, index) => all.slice(index * size, (index + 1) * size))
  return new Typed('[][]interface {}', chunks)
}

function slice(list: Operand, bounds: readonly Operand[]): Operand {
  const all = items(list, 'list should be type of slice or array but %s')
  if (all.length === 0) return null
  const [start = 0, stop = all.length] = bounds.map((bound) => Number(toInt64(bound)))
  if (start < 0 || stop < start || stop > all.length) fail('reflect.Value.Slice: slice index out of bounds')
  return list instanceof Typed ? new Typed(typeName(list), all.slice(start, stop)) : all.slice(start, stop)
}

/** Each of these has a `must` twin. Both fail alike, since a template turns a panic into an error. */
const checked: Functions = {
  append: fn('list any, item any', (list, item) => items(list, 'Cannot push on type %s').concat([item])),
  prepend: fn('list any, item any', (list, item) => [item].concat(items(list, 'Cannot prepend on type %s'))),
  first: end('first'),
  last: end('last'),
  rest: ofList('rest', (all) => (all.length === 0 ? NIL_LIST : all.slice(1))),
  initial: ofList('initial', (all) => (all.length === 0 ? NIL_LIST : all.slice(0, -1))),
  reverse: ofList('reverse', (all) => all.toReversed()),
  compact: fn('list tree', (list) => items(list, 'Cannot compact on type %s').filter(isTrue)),
  uniq: fn('list tree', (list) => uniq(finding('uniq', list))),
  without: fn('list tree, unwanted ...tree', (list, unwanted, { budget }) => {
    const all = finding('without', list)
    budget.spend(all.length * unwanted.length)
    return all.filter((item) => !unwanted.some((other) => deepEqual(item, other)))
  }),
  has: fn(
    'item tree, list tree',
    (item, list) => list !== null && finding('has', list).some((other) => deepEqual(other, item)),
  ),
  slice: fn('list any, bounds ...tree', slice),
  chunk: fn('size int, list any', chunk),
}

export function withMustTwins(functions: Functions): Functions {
  const twins = Object.entries(functions).map(([name, twin]) => [`must${name[0]!.toUpperCase()}${name.slice(1)}`, twin])
  return { ...functions, ...Object.fromEntries(twins) }
}

const list = fn('items ...any', (all) => all, { stores: (args) => args.map((_, index) => [index, index]) })

export const lists: Functions = {
  ...withMustTwins({ ...checked, push: checked.append! }),
  list,
  tuple: list,
  concat: fn('lists ...any', (all, { budget }) => {
    for (const each of all) budget.handle(each)
    const joined = ([] as Operand[]).concat(...all.map((each) => items(each, 'Cannot concat type %s as list')))
    return joined.length === 0 ? NIL_LIST : joined
  }),
}
