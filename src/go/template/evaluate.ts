import { GoError } from '../error.ts'
import type { Path } from '../path.ts'
import { quote } from '../quote.ts'
import { Struct, Typed, typeName, type Operand } from '../typed.ts'
import { own } from '../value.ts'
import { canBeNil, checkType, constantAs, defaultValue } from './arguments.ts'
import type { Budget } from './budget.ts'
import { fail, type FunctionTable, type Receiver, type TemplateFunction } from './function.ts'
import { hold, joined, NO_LINEAGE, type Held, type Tracker } from './lineage.ts'
import { spell, type Command, type Pipeline, type Spot, type Term } from './nodes.ts'
import { ANY, elementType, entriesOf, isTrue, zeroOf } from './values.ts'

export type MissingKey = 'invalid' | 'zero' | 'error'

/** One call of a function or a method. */
export interface Callee {
  readonly name: string
  readonly called: TemplateFunction
  readonly term: Term
  /** The arguments as written. */
  readonly terms: readonly Term[]
}

/** What the evaluator needs of the execution that it is part of. */
export interface Machine {
  readonly functions: FunctionTable
  readonly missingKey: MissingKey
  readonly budget: Budget
  readonly tracker: Tracker
  invoke(callee: Callee, args: readonly Held[]): Held
}

/** What follows a command's first term: its other terms, and the value piped in. */
interface Operands {
  readonly terms: readonly Term[]
  readonly piped: Held | undefined
  /** What a failed function call is reported at. */
  readonly command?: Command
}

const METHOD_STEPS = 100
const NO_OPERANDS: Operands = { terms: [], piped: undefined }

function hasAny({ terms, piped }: Operands): boolean {
  return terms.length > 0 || piped !== undefined
}

function methodOf(value: Operand, name: string): TemplateFunction | undefined {
  return value instanceof Typed && 'methods' in value ? own((value as Receiver).methods(), name) : undefined
}

/** Evaluates pipelines within one call of a template. Failures are bare `GoError`s; `at` says where they arose. */
export class Evaluator {
  at: Spot | undefined
  /** The fields behind the value that a failure is about. */
  suspects: readonly Path[] = []
  /** The innermost last. */
  readonly variables: { readonly name: string; held: Held }[]

  constructor(
    private readonly machine: Machine,
    data: Held,
  ) {
    this.variables = [{ name: '$', held: data }]
  }

  variable(name: string): { held: Held } {
    this.machine.budget.spend(this.variables.length / 64)
    return this.variables.findLast((variable) => variable.name === name) ?? fail(`undefined variable: ${name}`)
  }

  pipeline(pipeline: Pipeline, dot: Held): Held {
    this.machine.budget.enter()
    this.at = pipeline
    let held: Held | undefined
    for (const command of pipeline.commands) {
      held = this.term(command.terms[0], dot, { terms: command.terms.slice(1), piped: held, command })
      if (held.boxed) held = hold(held.value, held, held.path)
    }
    for (const name of pipeline.variables) {
      if (pipeline.assigns) this.variable(name).held = held!
      else this.variables.push({ name, held: held! })
    }
    this.machine.budget.leave()
    return held!
  }

  private term(term: Term, dot: Held, operands: Operands): Held {
    this.machine.budget.spend(1)
    if (term.kind !== 'pipeline' || !hasAny(operands)) this.at = term
    if (term.kind === 'function') {
      const callee = { name: term.text, called: this.machine.functions.get(term.text)!, term, terms: operands.terms }
      return this.call(callee, dot, operands, operands.command ?? term)
    }
    if (term.kind === 'field') return this.fields(term, dot, dot, operands)
    if (term.kind === 'chain') return this.fields(term, this.term(term.base, dot, NO_OPERANDS), dot, operands)
    if (term.kind === 'variable' && term.fields.length > 0) {
      return this.fields(term, this.variable(term.name).held, dot, operands)
    }
    if (hasAny(operands)) {
      fail(`can't give argument to non-function ${spell(term)}`)
    }
    switch (term.kind) {
      case 'variable':
        return this.variable(term.name).held
      case 'pipeline':
        return this.pipeline(term, dot)
      case 'dot':
        return dot
      case 'nil':
        return fail('nil is not a command')
      default:
        return hold(defaultValue(term))
    }
  }

  private fields(term: Extract<Term, { fields: unknown }>, base: Held, dot: Held, operands: Operands): Held {
    this.machine.budget.spend(term.fields.length / 2)
    return term.fields.reduce((receiver, name, index) => {
      const given = index === term.fields.length - 1 ? operands : NO_OPERANDS
      const called = methodOf(receiver.value, name)
      if (called === undefined) return this.field(receiver, name, hasAny(given))
      this.machine.budget.spend(METHOD_STEPS)
      const result = this.call({ name, called, term, terms: given.terms }, dot, given, term)
      return hold(result.value, joined(receiver, result))
    }, base)
  }

  private field(receiver: Held, name: string, hasArguments: boolean): Held {
    const { tracker, missingKey } = this.machine
    const { value, boxed } = receiver
    const refuse = (problem: string): never => this.blame(tracker.child(receiver, name, null, false), problem)
    if (value === null) {
      if (boxed) refuse(`nil pointer evaluating ${ANY}.${name}`)
      if (missingKey === 'error') refuse(`nil data; no entry for key ${quote(name)}`)
      return tracker.child(receiver, name, null, false)
    }
    const entries = entriesOf(value)
    if (entries !== undefined) {
      if (hasArguments) refuse(`${name} is not a method but has arguments`)
      const found = own(entries, name)
      if (found !== undefined) return tracker.child(receiver, name, found)
      if (missingKey === 'error') refuse(`map has no entry for key ${quote(name)}`)
      if (missingKey === 'zero') return tracker.child(receiver, name, zeroOf(elementType(value)))
      return tracker.child(receiver, name, null, false)
    }
    const type = boxed ? ANY : typeName(value)
    const member = value instanceof Struct ? own(value.value, name) : undefined
    if (member === undefined) return refuse(`can't evaluate field ${name} in type ${type}`)
    if (!/^[A-Z]/.test(name)) refuse(`${name} is an unexported field of struct type ${type}`)
    if (hasArguments) refuse(`${name} has arguments but cannot be invoked as function`)
    return hold(member, receiver)
  }

  private blame({ reads }: Held, problem: string): never {
    this.suspects = reads
    throw new GoError(problem)
  }

  private call(callee: Callee, dot: Held, { terms, piped }: Operands, spot: Spot): Held {
    const { name, called } = callee
    const { fixed, rest } = called
    const count = terms.length + (piped === undefined ? 0 : 1)
    if (rest === undefined ? count !== fixed.length : count < fixed.length) {
      const counts =
        rest === undefined ? `${fixed.length} got ${count}` : `at least ${fixed.length} got ${terms.length}`
      fail(`wrong number of args for ${name}: want ${counts}`)
    }
    if (called.stopsAt !== undefined) return this.shortCircuit(called.stopsAt, dot, terms, piped)
    const args = terms.map((term, index) => this.argument(term, (fixed[index] ?? rest)!.goType, dot))
    if (piped !== undefined) args.push(this.checked(piped, (fixed[terms.length] ?? rest)!.goType))
    const last = this.at
    this.at = spot
    try {
      const result = this.machine.invoke(callee, args)
      this.at = last
      this.suspects = NO_LINEAGE.reads
      return result
    } catch (error) {
      this.suspects = this.machine.tracker.result({ selects: called.selects }, args, null).reads
      throw error
    }
  }

  private shortCircuit(stopsAt: boolean, dot: Held, terms: readonly Term[], piped: Held | undefined): Held {
    let lineage = NO_LINEAGE
    let last = piped
    for (const [index, term] of terms.entries()) {
      const held = this.argument(term, ANY, dot)
      lineage = joined(lineage, held)
      const stops = isTrue(held.value) === stopsAt
      if (stops || (index === terms.length - 1 && piped === undefined)) last = held
      if (stops) break
    }
    return hold(last!.value, { reads: joined(last!, lineage).reads, notes: last!.notes }, last!.path)
  }

  private argument(term: Term, goType: string, dot: Held): Held {
    this.at = term
    if (term.kind === 'nil') return canBeNil(goType) ? hold(null) : fail(`cannot assign nil to ${goType}`)
    if (term.kind === 'bool' || term.kind === 'string' || term.kind === 'number') return hold(constantAs(term, goType))
    return this.checked(this.term(term, dot, NO_OPERANDS), goType)
  }

  private checked(held: Held, goType: string): Held {
    this.suspects = held.reads
    checkType(held, goType)
    return held
  }
}
