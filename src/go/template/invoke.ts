import { GoError } from '../error.ts'
import { LimitError } from '../limit.ts'
import type { Operand } from '../typed.ts'
import { received } from './arguments.ts'
import type { Budget } from './budget.ts'
import { TemplateError } from './error.ts'
import type { Callee } from './evaluate.ts'
import type { Context, Parameter } from './function.ts'
import { misprint, type Held, type Note } from './lineage.ts'
import type { Action } from './nodes.ts'

/** Calls a function with checked arguments, and pays for what goes in and comes out. */
export function runFunction({ name, called }: Callee, args: readonly Held[], context: Context): Operand {
  const { budget } = context
  budget.spend(called.cost ?? 2)
  const values = args.map(({ value }, index) => pass(value, (called.fixed[index] ?? called.rest)!, budget))
  const given: unknown[] = called.rest ? [...values.splice(0, called.fixed.length), values] : values
  try {
    const result = called.run(...(given as never[]), context as never)
    budget.handle(result)
    return result
  } catch (error) {
    if (!(error instanceof GoError) || error instanceof LimitError) throw error
    if (error instanceof TemplateError && error.fault.stage === 'limit') throw error
    throw new GoError(`error calling ${name}: ${error.message}`, { cause: error })
  }
}

function pass(value: Operand, parameter: Parameter, budget: Budget): Operand {
  if (parameter.type === 'tree') budget.walk(value)
  else budget.spend(1)
  if (parameter.type === 'string') budget.handle(value)
  return received(value, parameter)
}

/** Notes on what a function put into its text that the user probably did not mean. */
export function misprintsOf({ name }: Callee, args: readonly Held[], result: Operand, action: Action): Note[] {
  if (typeof result !== 'string') return []
  const badVerb = name === 'printf' ? /%!.?\([^)]*\)/.exec(result.slice(0, 10_000))?.[0] : undefined
  if (badVerb === undefined || args.some(({ value }) => typeof value === 'string' && value.includes(badVerb))) {
    return args.flatMap((arg) => misprint(arg, result, action) ?? [])
  }
  const missing = badVerb.endsWith('(<nil>)') ? args.find(({ value }) => value === null) : undefined
  const reads = missing?.reads ?? args.flatMap((arg) => arg.reads)
  return [{ kind: missing ? 'no-value' : 'bad-verb', text: badVerb, action, reads }]
}
