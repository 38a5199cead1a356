import { readTypes, type Type } from './types.ts'
import type { CelValue } from './values.ts'

/**
 * Functions by signature: `size(string): int`, the method `string.size(): int`, the operator `_+_(int, int): int`, or
 * the namespaced `sets::contains(…)`. A method's receiver is its first argument. An implementation is called only with
 * arguments of its signature's types, and throws a `GoError`.
 */
export type Functions = Readonly<Record<string, (...values: never[]) => CelValue>>

export interface Overload {
  readonly parameters: readonly Type[]
  readonly result: Type
  readonly run: (...values: CelValue[]) => CelValue
}

/** What expressions may use. */
export interface Library {
  /** By name. A method's name starts with a dot. */
  readonly overloads: ReadonlyMap<string, readonly Overload[]>
  /** Whether the macros with two variables, `sortBy`, and the syntax and macros of optionals exist. */
  readonly extended: boolean
}

const SIGNATURE = /^(?:(.+)\.)?([^.(]+)\((.*)\): (.+)$/

export function library(extended: boolean, ...tables: readonly Functions[]): Library {
  const overloads = new Map<string, Overload[]>()
  for (const [signature, run] of tables.flatMap((table) => Object.entries(table))) {
    const [, receiver = '', name = '', parameters = '', result = ''] = SIGNATURE.exec(signature)!
    const key = receiver === '' ? name.replace('::', '.') : `.${name}`
    const overload = {
      parameters: readTypes(`${receiver} ${parameters}`),
      result: readTypes(result)[0]!,
      run: run as unknown as Overload['run'],
    }
    overloads.set(key, [...(overloads.get(key) ?? []), overload])
  }
  return { overloads, extended }
}

/** The functions that `make` gives for each of several names. */
export function forEach(names: string, make: (name: string) => Functions): Functions {
  return Object.fromEntries(names.split(' ').flatMap((name) => Object.entries(make(name))))
}
