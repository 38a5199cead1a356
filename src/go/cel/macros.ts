import { GoError } from '../error.ts'
import { LimitError } from '../limit.ts'
import { spend } from './meter.ts'
import type { Expression, Macro } from './syntax.ts'
import {
  compare,
  isCelList,
  isCelMap,
  isOptional,
  noSuchOverload,
  optional,
  typeName,
  type CelValue,
  type MapKey,
} from './values.ts'

/** Evaluates a part of a macro with its variables bound, in order. */
type Bound = (node: Expression, values: readonly CelValue[]) => CelValue

/** `||` when `decisive` is true, and `&&` when it is false. An error counts only if no other operand decides. */
export function decide<T>(decisive: boolean, operands: readonly T[], value: (operand: T) => CelValue): boolean {
  let failure: GoError | undefined
  for (const operand of operands) {
    try {
      if (truth(value(operand)) === decisive) return decisive
    } catch (error) {
      if (!(error instanceof GoError) || error instanceof LimitError) throw error
      // Making an error costs far more than a step does.
      spend(20)
      failure ??= error
    }
  }
  if (failure !== undefined) throw failure
  return !decisive
}

export function contentOf(value: CelValue): CelValue | undefined {
  return isOptional(value) ? value.value : noSuchOverload()
}

export function runMacro({ name, variables, filter, body }: Macro, range: CelValue, bound: Bound): CelValue {
  if (name === 'optMap' || name === 'optFlatMap') {
    const content = contentOf(range)
    if (content === undefined) return range
    return name === 'optMap' ? optional(bound(body, [content])) : bound(body, [content])
  }
  const all = rowsOf(range, variables.length)
  spend(all.length / 10)
  const rows = filter === undefined ? all : all.filter((row) => truth(bound(filter, row)))
  const result = (row: readonly CelValue[]): CelValue => bound(body, row)
  switch (name) {
    case 'all':
    case 'exists':
      return decide(name === 'exists', rows, result)
    case 'existsOne':
      return rows.filter((row) => truth(result(row))).length === 1
    case 'filter':
      return rows.filter((row) => truth(result(row))).map(([first]) => first)
    case 'map':
      return rows.map(result)
    case 'sortBy':
      return rows
        .map((row) => [result(row), row[0]] as const)
        .sort(([a], [b]) => compare(a, b))
        .map(([, item]) => item)
    case 'transformMap':
      return new Map(rows.map((row) => [row[0] as MapKey, result(row)]))
    case 'transformMapEntry':
      return union(rows.map(result))
  }
}

function truth(value: CelValue): boolean {
  return typeof value === 'boolean' ? value : noSuchOverload()
}

function rowsOf(range: CelValue, variables: number): (readonly [CelValue, ...CelValue[]])[] {
  if (isCelMap(range)) return [...range]
  if (!isCelList(range)) {
    const type = typeName(range).replace(
      /^(.)([^_]*).*/,
      (_, first: string, rest: string) => first.toUpperCase() + rest,
    )
    throw new GoError(`got 'types.${type}', expected iterable type`)
  }
  return range.map((item, index) => (variables === 1 ? [item] : [BigInt(index), item]))
}

function union(maps: readonly CelValue[]): CelValue {
  const merged = new Map<MapKey, CelValue>()
  for (const map of maps) {
    for (const [key, value] of isCelMap(map) ? map : noSuchOverload()) {
      spend(1)
      if (merged.has(key)) throw new GoError(`insert failed: key ${key} already exists`)
      merged.set(key, value)
    }
  }
  return merged
}
