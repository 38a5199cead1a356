import { sortedKeys } from '../bytes.ts'
import { checkDepth } from '../limit.ts'
import { ZERO_VALUE_PANIC } from '../template/builtins.ts'
import { fail, fn, NO_ENTRIES, type Context, type Functions, type TemplateFunction } from '../template/function.ts'
import { deepCopy, DICT, entriesOf, isTrue, NIL_DICT, stringList, underlying, type Dict } from '../template/values.ts'
import { typeName, type Operand } from '../typed.ts'
import { own, put } from '../value.ts'
import { toText } from './cast.ts'
import { withMustTwins } from './lists.ts'

/**
 * The mergo library's merge of maps, in place, as a template can see it through any variable that shares the target.
 * Without `overwrite`, only an absent or empty value is replaced.
 */
function mergeInto(target: Dict, source: Dict, overwrite: boolean, depth = 0): void {
  checkDepth(depth)
  for (const [key, value] of Object.entries(source)) {
    if (value === null && !overwrite) continue
    const current = own(target, key) ?? null
    const [into, from] = [entriesOf(current), entriesOf(value)]
    const nested = into !== undefined && from !== undefined
    if (nested) mergeInto(into, from, overwrite, depth + 1)
    if (!isTrue(current) || (overwrite && !nested)) put(target, key, value)
  }
}

function orNil(dict: Dict): Operand {
  return dict === NO_ENTRIES ? NIL_DICT : dict
}

function merging(overwrite: boolean): TemplateFunction {
  const merge = (target: Dict, sources: readonly Dict[], { budget }: Context): Operand => {
    const result = target === NO_ENTRIES && sources.some((source) => source !== NO_ENTRIES) ? {} : target
    for (const source of sources) {
      budget.walk(source)
      mergeInto(result, source, overwrite)
    }
    return orNil(result)
  }
  return fn('target dict, sources ...dict', merge, { mutates: true })
}

/** A Go type assertion. */
function asserted(value: Operand, type: string): Operand {
  if (typeName(value) === type) return underlying(value) ?? NO_ENTRIES
  return fail(`interface conversion: interface {} is ${value === null ? 'nil' : typeName(value)}, not ${type}`)
}

/** Undefined when a key is absent. */
function dig(args: readonly Operand[]): Operand | undefined {
  if (args.length < 3) fail('dig needs at least three arguments')
  const root = asserted(args.at(-1)!, DICT)
  const keys = args.slice(0, -2).map((arg) => asserted(arg, 'string') as string)
  return keys.reduce<Operand | undefined>(
    (value, key) => (value === undefined ? undefined : own(asserted(value, DICT) as Dict, key)),
    root,
  )
}

function digOrDefault(args: readonly Operand[]): Operand {
  const found = dig(args)
  return found === undefined ? args.at(-2)! : found
}

function pairIndexes(args: readonly Operand[]): number[] {
  return Array.from({ length: Math.ceil(args.length / 2) }, (_, pair) => pair * 2)
}

/** Go gives keys in a random order. They are sorted here, and the result is marked. */
function keysOf(dict: Dict, { budget, vary }: Context): string[] {
  const keys = sortedKeys(dict)
  budget.spend(keys.length * 2)
  if (keys.length > 1) vary('order')
  return keys
}

function filtered(dict: Dict, keep: (key: string) => boolean, { budget }: Context): Dict {
  const entries = Object.entries(dict)
  budget.spend(entries.length * 2)
  return Object.fromEntries(entries.filter(([key]) => keep(key)))
}

export const dicts: Functions = {
  dict: fn(
    'pairs ...any',
    (args, { budget }) => {
      const entries = pairIndexes(args).map((at): [string, Operand] => {
        budget.walk(args[at]!)
        return [toText(args[at]!), at + 1 < args.length ? args[at + 1]! : '']
      })
      return Object.fromEntries(entries)
    },
    { stores: (args) => pairIndexes(args.slice(0, -1)).map((at) => [toText(args[at]!), at + 1]) },
  ),
  get: fn('dict dict, key string', (dict, key) => (Object.hasOwn(dict, key) ? dict[key]! : ''), {
    selects: ([, key]) => ({ from: 0, path: [key as string] }),
  }),
  hasKey: fn('dict dict, key string', (dict, key) => Object.hasOwn(dict, key), {
    selects: ([, key]) => ({ from: 0, path: [key as string], derived: true }),
  }),
  dig: fn('keysDefaultDict ...any', digOrDefault, {
    picks: (args) => (dig(args) === undefined ? args.length - 2 : -1),
    selects: (args) => ({ from: args.length - 1, path: args.slice(0, -2).filter((key) => typeof key === 'string') }),
  }),
  set: fn(
    'dict dict, key string, value any',
    (dict, key, value) => {
      if (dict === NO_ENTRIES) fail('assignment to entry in nil map')
      put(dict, key, value)
      return dict
    },
    { mutates: true, stores: ([, key]) => [[key as string, 2]] },
  ),
  unset: fn(
    'dict dict, key string',
    (dict, key) => {
      delete dict[key]
      return orNil(dict)
    },
    { mutates: true },
  ),
  pluck: fn('key string, dicts ...dict', (key, all) =>
    all.filter((dict) => Object.hasOwn(dict, key)).map((dict) => dict[key]!),
  ),
  keys: fn('dicts ...dict', (all, context) => stringList(all.flatMap((dict) => keysOf(dict, context)))),
  values: fn('dict dict', (dict, context) => keysOf(dict, context).map((key) => dict[key]!)),
  pick: fn('dict dict, keys ...string', (dict, keys, context) => filtered(dict, (key) => keys.includes(key), context)),
  omit: fn('dict dict, keys ...string', (dict, keys, context) => filtered(dict, (key) => !keys.includes(key), context)),
  ...withMustTwins({
    merge: merging(false),
    mergeOverwrite: merging(true),
    deepCopy: fn('value tree', (value) => deepCopy(value ?? fail(ZERO_VALUE_PANIC)), {
      selects: () => ({ from: 0, path: [] }),
    }),
  }),
}
