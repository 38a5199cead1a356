import { byteLength } from '../bytes.ts'
import { GoError } from '../error.ts'
import { formatValue } from '../fmt/index.ts'
import { LimitError } from '../limit.ts'
import type { Path } from '../path.ts'
import { quote } from '../quote.ts'
import { Typed, type Operand } from '../typed.ts'
import { Budget } from './budget.ts'
import { lineAt, TemplateError } from './error.ts'
import { Evaluator, type Callee, type Machine, type MissingKey } from './evaluate.ts'
import { fail, type Context, type FunctionTable } from './function.ts'
import { misprintsOf, runFunction } from './invoke.ts'
import { hold, joined, misprint, NO_LINEAGE, Tracker, type Held, type Lineage } from './lineage.ts'
import { spell, type Action, type Branch, type Invocation, type Statement } from './nodes.ts'
import type { Template } from './parse.ts'
import { deepCopy, entriesOf, int, isTrue, itemsOf, orderedKeys, printable, underlying } from './values.ts'

/** Is told what an execution does, in order. */
export interface Observer {
  /** An action's pipeline gave a value. `printed` is there when the action prints it. */
  evaluated(action: Action, held: Held, printed?: string): void
  /** Text went to the output: that of the action last evaluated, or literal text. What `include` prints is not told. */
  wrote(statement: Statement, text: string): void
  /** The execution ended in this action, which had read these fields. */
  failed(action: Action, reads: readonly Path[], problem: string): void
}

export interface ExecuteOptions {
  readonly missingKey?: MissingKey | undefined
  /** Fixes random values. */
  readonly seed?: string
  /** Milliseconds since 1970. */
  readonly now?: number
  readonly observer?: Observer
}

/** What a template prints. Throws a `TemplateError`. The data is never changed. */
export function execute(template: Template, data: Operand, options: ExecuteOptions = {}): string {
  const execution = new Execution(template, options)
  return execution.capture(template.name, execution.tracker.root(execution.mutates ? deepCopy(data) : data), false).text
}

interface Output {
  text: string
  /** Of all that was printed. Kept only for `include`. */
  lineage: Lineage
  readonly included: boolean
}

type Exit = 'break' | 'continue' | undefined

class Execution implements Machine {
  readonly budget = new Budget()
  readonly tracker = new Tracker()
  readonly functions: FunctionTable
  readonly missingKey: MissingKey
  readonly mutates: boolean
  private readonly calls = new Map<string, number>()
  private output!: Output
  /** The action being run, or the last one. */
  private statement: Action = { kind: 'template', name: '', pipeline: undefined, pos: 0, start: 0, end: 0 }

  constructor(
    private readonly template: Template,
    private readonly options: ExecuteOptions,
  ) {
    this.functions = template.functions
    this.mutates = template.mentions.some((name) => template.functions.get(name)!.mutates)
    this.missingKey = options.missingKey ?? 'invalid'
  }

  capture(name: string, data: Held, included: boolean): Output {
    const outer = this.output
    const output = (this.output = { text: '', lineage: NO_LINEAGE, included })
    this.run(name, data)
    this.output = outer
    return output
  }

  invoke(callee: Callee, args: readonly Held[]): Held {
    const action = this.statement
    let [gained, included] = [NO_LINEAGE, false]
    const context: Context = {
      budget: this.budget,
      now: BigInt(this.options.now ?? 0) * 1_000_000n,
      seed: () => this.seedFor(callee),
      vary: (kind) => (gained = joined(gained, { reads: [], notes: [{ kind, text: callee.name, action, reads: [] }] })),
      copy: (value) => {
        if (!this.mutates) return value
        this.budget.walk(value)
        return deepCopy(value)
      },
      firstArgument: () => (callee.terms[0] ? spell(callee.terms[0]) : formatValue(args[0]!.value)),
      isFirstBoxed: args[0]?.boxed === true,
      include: (name, data) => {
        if (!this.template.definitions.has(name)) {
          fail(`template: no template ${quote(name)} associated with template ${quote(this.template.name)}`)
        }
        const passed = args.findLast((arg) => arg.value === data)
        const output = this.capture(name, hold(data, passed, passed?.path), true)
        ;[gained, included] = [output.lineage, true]
        return output.text
      },
    }
    const value = runFunction(callee, args, context)
    if (included) return hold(value, gained)
    const result = this.tracker.result(callee.called, args, value)
    gained = joined(gained, { reads: [], notes: misprintsOf(callee, args, value, action) })
    return gained === NO_LINEAGE ? result : hold(value, joined(result, gained))
  }

  /** A call is known by its place among the mentions of its function, which most edits and branches leave alone. */
  private seedFor({ name, term }: Callee): string {
    const site = `${name} ${term.kind === 'function' ? term.ordinal : 0}`
    const count = this.calls.get(site) ?? 0
    this.calls.set(site, count + 1)
    return `${this.options.seed ?? ''} ${site} ${count}`
  }

  private run(name: string, data: Held): void {
    const evaluator = new Evaluator(this, data)
    const caller = this.statement
    try {
      this.block(this.template.definitions.get(name)!, evaluator, data)
    } catch (error) {
      throw error instanceof GoError && !(error instanceof TemplateError) ? this.located(error, name, evaluator) : error
    }
    this.statement = caller
  }

  private located(error: GoError, name: string, { at, suspects }: Evaluator): TemplateError {
    const { text, name: file } = this.template
    const limit = error instanceof LimitError
    const pos = limit || at === undefined ? this.statement.start : at.pos
    const column = byteLength(text.slice(0, pos).split('\n').at(-1)!)
    const where = limit || at === undefined ? '' : ` at <${spell(at)}>`
    const message = `template: ${file}:${lineAt(text, pos)}:${column}: executing ${quote(name)}${where}: ${error.message}`
    if (error.cause instanceof TemplateError) return new TemplateError(message, error.cause.fault)
    this.options.observer?.failed(this.statement, suspects, error.message)
    const stage = limit ? 'limit' : 'execute'
    return new TemplateError(message, { stage, problem: error.message, extent: this.statement, reads: suspects })
  }

  private block(body: readonly Statement[], evaluator: Evaluator, dot: Held): Exit {
    this.budget.enter()
    let exit: Exit
    for (let index = 0; index < body.length && exit === undefined; index++)
      exit = this.step(body[index]!, evaluator, dot)
    this.budget.leave()
    return exit
  }

  private step(statement: Statement, evaluator: Evaluator, dot: Held): Exit {
    this.budget.spend(1)
    switch (statement.kind) {
      case 'text':
        this.write(statement, statement.text)
        return undefined
      case 'break':
      case 'continue':
        return statement.kind
      case 'template':
        this.call(statement, evaluator, dot)
        return undefined
      case 'print':
        this.statement = statement
        this.print(statement, evaluator.pipeline(statement.pipeline, dot))
        return undefined
      case 'assign':
        this.evaluate(statement, evaluator, dot)
        return undefined
      default: {
        const scope = evaluator.variables.length
        const held = this.evaluate(statement, evaluator, dot)
        let exit: Exit
        if (statement.kind === 'range') exit = this.range(statement, held, evaluator, dot)
        else if (isTrue(held.value)) exit = this.block(statement.body, evaluator, statement.kind === 'if' ? dot : held)
        else exit = this.block(statement.otherwise, evaluator, dot)
        evaluator.variables.length = scope
        return exit
      }
    }
  }

  private evaluate(action: Action, evaluator: Evaluator, dot: Held): Held {
    this.statement = action
    const held = action.pipeline ? evaluator.pipeline(action.pipeline, dot) : hold(null)
    this.options.observer?.evaluated(action, held)
    return held
  }

  private write(statement: Statement, text: string): void {
    this.budget.allowText(this.output.text.length + text.length)
    this.output.text += text
    if (!this.output.included) this.options.observer?.wrote(statement, text)
  }

  private print(action: Action, held: Held): void {
    this.budget.spend(3)
    this.budget.walk(held.value)
    const text = formatValue(printable(held.value))
    const note = misprint(held, text, action)
    const lineage = joined(this.tracker.whole(held), note ? { reads: [], notes: [note] } : NO_LINEAGE)
    if (this.output.included) this.output.lineage = joined(this.output.lineage, lineage)
    this.options.observer?.evaluated(action, hold(held.value, lineage, held.path), text)
    this.write(action, text)
  }

  private call(invocation: Invocation, evaluator: Evaluator, dot: Held): void {
    evaluator.at = this.statement = invocation
    if (!this.template.definitions.has(invocation.name)) fail(`template ${quote(invocation.name)} not defined`)
    this.run(invocation.name, this.evaluate(invocation, evaluator, dot))
  }

  private range(range: Branch, over: Held, evaluator: Evaluator, dot: Held): Exit {
    const { variables } = range.pipeline
    const scope = evaluator.variables.length
    let ran = false
    evaluator.suspects = over.reads
    for (const [key, item] of this.turns(over, variables.length)) {
      ran = true
      this.statement = range
      this.budget.spend(2)
      variables.forEach((name, index) => {
        const variable = range.pipeline.assigns
          ? evaluator.variable(name)
          : evaluator.variables.at(index - variables.length)!
        variable.held = index === variables.length - 1 ? item : hold(key, { reads: over.reads, notes: [] })
      })
      if (this.block(range.body, evaluator, item) === 'break') break
      evaluator.variables.length = scope
    }
    // Go's `range` also catches a `break` in its own `else`, which was meant for an outer loop.
    return !ran && this.block(range.otherwise, evaluator, dot) === 'continue' ? 'continue' : undefined
  }

  private *turns(over: Held, variables: number): Generator<readonly [Operand, Held]> {
    const { value } = over
    const [items, entries, count] = [itemsOf(value), entriesOf(value), underlying(value)]
    if (items !== undefined) {
      for (const [index, item] of items.entries()) yield [int(index), this.tracker.child(over, index, item)]
    } else if (entries !== undefined) {
      const keys = orderedKeys(value)
      this.budget.spend(keys.length)
      for (const [name, key] of keys) yield [key, this.tracker.child(over, name, entries[name] ?? null)]
    } else if (typeof count === 'bigint') {
      if (variables > 1) fail(`can't use ${formatValue(value)} to iterate over more than one variable`)
      for (let at = 0n; at < count; at++)
        yield [null, hold(value instanceof Typed ? new Typed(value.type, at) : at, over)]
    } else if (value !== null) fail(`range can't iterate over ${formatValue(value)}`)
  }
}
