import { GoError } from '../error.ts'
import { Checker, type Declarations } from './check.ts'
import { evaluate } from './evaluate.ts'
import type { Library } from './library.ts'
import { metered } from './meter.ts'
import { parse } from './parse.ts'
import type { Expression } from './syntax.ts'
import type { Type } from './types.ts'
import type { CelValue } from './values.ts'

export interface Program {
  readonly syntax: Expression
  readonly type: Type
  /** The declared variables that it names. */
  readonly uses: ReadonlySet<string>
  /** Throws a `GoError` in cel-go's words, or a `LimitError`. */
  evaluate(variables: ReadonlyMap<string, CelValue>): CelValue
}

/** Parses and checks an expression as cel-go does. Throws a `CompileError`, or a `LimitError`. */
export function compileCel(text: string, library: Library, declarations: Declarations): Program {
  const syntax = metered(() => parse(text, library))
  const checker = new Checker(text, library, declarations)
  const type = metered(() => checker.typeOf(syntax))
  function run(variables: ReadonlyMap<string, CelValue>): CelValue {
    const lookUp = (name: string): CelValue | undefined => {
      if (declarations.has(name) && !variables.has(name)) throw new GoError(`no such attribute(s): ${name}`)
      return variables.get(name)
    }
    return metered(() => evaluate(syntax, lookUp, library))
  }
  return { syntax, type, uses: checker.used, evaluate: run }
}
