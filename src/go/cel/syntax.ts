import { GoError } from '../error.ts'
import type { CelValue } from './values.ts'

/** An expression. `at` is the offset to which an error points. */
export type Expression = { readonly at: number } & (
  | { readonly kind: 'literal'; readonly value: CelValue }
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'select'; readonly from: Expression; readonly field: string; readonly optional: boolean }
  | { readonly kind: 'has'; readonly from: Expression; readonly field: string }
  | { readonly kind: 'index'; readonly from: Expression; readonly key: Expression; readonly optional: boolean }
  /** An operator, a function or a method, by its name in the library. */
  | { readonly kind: 'call'; readonly name: string; readonly operands: readonly Expression[] }
  | { readonly kind: 'list'; readonly items: readonly Item[] }
  | { readonly kind: 'map'; readonly entries: readonly (Item & { readonly key: Expression })[] }
  | Macro
)

/** An item of a literal. An optional one is left out when it has no value. */
export interface Item {
  readonly value: Expression
  readonly optional: boolean
}

export type MacroName =
  | 'all'
  | 'exists'
  | 'existsOne'
  | 'filter'
  | 'map'
  | 'transformMap'
  | 'transformMapEntry'
  | 'sortBy'
  | 'optMap'
  | 'optFlatMap'

export interface Macro {
  readonly kind: 'macro'
  readonly name: MacroName
  readonly range: Expression
  /** One is a list's item or a map's key. Two are the index or key, and then the value. */
  readonly variables: readonly string[]
  readonly filter: Expression | undefined
  readonly body: Expression
}

/** An expression that cel-go would not compile, in the layout of its messages. */
export class CompileError extends GoError {
  readonly stage: 'parse' | 'check'
  readonly offset: number
  /** The message without its location. */
  readonly problem: string

  constructor(stage: 'parse' | 'check', text: string, offset: number, problem: string) {
    const before = text.slice(0, offset).split('\n')
    const column = before.at(-1)!.length
    const line = text.split('\n')[before.length - 1]!
    super(`ERROR: <input>:${before.length}:${column + 1}: ${problem}\n | ${line}\n | ${'.'.repeat(column)}^`)
    this.stage = stage
    this.offset = offset
    this.problem = problem
  }
}
