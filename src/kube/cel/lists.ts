import { forEach, type Functions } from '../../go/cel/library.ts'
import { int, ORDERED, uint } from '../../go/cel/library/operators.ts'
import { searcher } from '../../go/cel/library/standard.ts'
import { duration } from '../../go/cel/library/time.ts'
import { spend } from '../../go/cel/meter.ts'
import { compare, DURATION, equal, numberOf, typeName } from '../../go/cel/values.ts'
import type { CelList, CelValue, Integral } from '../../go/cel/values.ts'
import { noSuchOverload } from '../../go/cel/values.ts'
import { GoError, wrap } from '../../go/error.ts'

function sum(list: CelList): CelValue {
  spend(list.length)
  const type = typeName(list[0] ?? 0n)
  if (list.some((item) => typeName(item) !== type)) noSuchOverload()
  if (type === 'double') return (list as number[]).reduce((a, b) => a + b)
  const parts = list.map((item) =>
    type === DURATION ? (item as Integral).value : (numberOf(item) ?? noSuchOverload()),
  )
  const total = parts.reduce((a: bigint, b) => a + BigInt(b), 0n)
  return type === 'int' ? int(total) : type === 'uint' ? uint(total) : duration(total)
}

function extreme(name: string, sign: number): (list: CelList) => CelValue {
  return (list) => {
    if (list.length === 0) throw new GoError(`${name} called on empty list`)
    spend(list.length)
    return list.reduce((best, item) => (compare(item, best) * sign > 0 ? item : best))
  }
}

function isSorted(list: CelList): boolean {
  spend(list.length)
  return list.every((item, index) => index === 0 || compare(list[index - 1]!, item) <= 0)
}

function findAll(text: string, pattern: string, limit = -1n): string[] {
  try {
    return searcher(pattern, text)
      .findAll(text, Number(limit))
      .map(({ groups }) => groups[0]!)
  } catch (error) {
    throw error instanceof Error && error.constructor === GoError ? wrap('Illegal regex', error) : error
  }
}

/** Kubernetes' list and regex libraries. */
export const LISTS_AND_SEARCHES: Functions = {
  ...forEach('int uint double duration', (type) => ({ [`list<${type}>.sum(): ${type}`]: sum })),
  ...forEach(ORDERED, (type) => ({
    [`list<${type}>.isSorted(): bool`]: isSorted,
    [`list<${type}>.min(): ${type}`]: extreme('min', -1),
    [`list<${type}>.max(): ${type}`]: extreme('max', 1),
  })),
  'list<T>.indexOf(T): int': (list: CelList, value: CelValue) => BigInt(list.findIndex((item) => equal(item, value))),
  'list<T>.lastIndexOf(T): int': (list: CelList, value: CelValue) =>
    BigInt(list.findLastIndex((item) => equal(item, value))),
  'string.find(string): string': (text: string, pattern: string) => findAll(text, pattern, 1n)[0] ?? '',
  'string.findAll(string): list<string>': findAll,
  'string.findAll(string, int): list<string>': findAll,
}
