import { GoError } from '../error.ts'
import { LimitError } from '../limit.ts'
import type { Path } from '../path.ts'
import type { Operand, Typed } from '../typed.ts'
import type { Budget } from './budget.ts'
import { ANY, DICT, LIST, type Dict } from './values.ts'

/** What a function may use besides its arguments. */
export interface Context {
  readonly budget: Budget
  /** Nanoseconds since 1970. */
  readonly now: bigint
  /** A text that is the same for this call in every execution, and differs from that of every other call. */
  readonly seed: () => string
  /** Marks the result as one that a real run would not repeat. */
  readonly vary: (kind: Variation) => void
  /** Runs a named template and gives what it printed. */
  readonly include: (name: string, data: Operand) => string
  /** A copy that the template may change. For a template that changes nothing, the value itself. */
  readonly copy: (value: Operand) => Operand
  /** The first argument as it was written. */
  readonly firstArgument: () => string
  /** Whether the first argument is a field that is there, though it may be null. */
  readonly isFirstBoxed: boolean
}

/** `order` is Go's random order of a map's keys. `placeholder` stands in for a key, certificate or address. */
export type Variation = 'random' | 'clock' | 'order' | 'placeholder'

/** The types that a signature may name, and what the function receives for each. Any other name is a Go type. */
interface ArgumentTypes {
  string: string
  bool: boolean
  int: number
  uint32: number
  float64: number
  any: Operand
  /** Any value, all of which the function may walk. The walk is paid for before the call. */
  tree: Operand
  /** A nil map arrives as `NO_ENTRIES`. */
  dict: Dict
  list: readonly Operand[]
}

export const NO_ENTRIES: Dict = Object.freeze({})

const GO_TYPES: Readonly<Record<string, string>> = { any: ANY, tree: ANY, dict: DICT, list: LIST }

type Received<Type> = Type extends keyof ArgumentTypes ? ArgumentTypes[Type] : Typed
type Argument<Text> = Text extends `${string} ...${infer Type}`
  ? Received<Type>[]
  : Text extends `${string} ${infer Type}`
    ? Received<Type>
    : never
type Arguments<Signature> = Signature extends ''
  ? []
  : Signature extends `${infer First}, ${infer Rest}`
    ? [Argument<First>, ...Arguments<Rest>]
    : [Argument<Signature>]

export interface Parameter {
  readonly name: string
  /** As the signature has it. */
  readonly type: string
  readonly goType: string
}

/** What the evaluator knows of a function: mostly how to trace its result to the fields that it came from. */
export interface Traits {
  /** The steps that any call costs, for a function that is slow on small arguments too. */
  readonly cost?: number
  /** It looks at one field of an argument. `derived` says that the result is not that field's own value. */
  readonly selects?: (args: readonly Operand[]) => { from: number; path: Path; derived?: boolean }
  /** It returns one of its arguments, at this index, or else what it selects. */
  readonly picks?: (args: readonly Operand[]) => number
  /** It puts arguments, by index, under keys of the result. */
  readonly stores?: (args: readonly Operand[]) => (readonly [key: string | number, argument: number])[]
  /** It changes a map that it is given. */
  readonly mutates?: boolean
  /** The order of a list makes no difference to the result. */
  readonly sorts?: boolean
  /** For `and` and `or`: the truth at which evaluation of the arguments stops. */
  readonly stopsAt?: boolean
}

export interface TemplateFunction extends Traits {
  /** Such as `count int, text string`. A last parameter `name ...type` takes any number of arguments. */
  readonly signature: string
  readonly fixed: readonly Parameter[]
  readonly rest: Parameter | undefined
  /** Throws a `GoError` where Go returns an error or panics. */
  readonly run: (...args: never[]) => Operand
}

export type Functions = Readonly<Record<string, TemplateFunction>>
export type FunctionTable = ReadonlyMap<string, TemplateFunction>

/** A value with methods that a template can call. */
export interface Receiver {
  methods(): Functions
}

/** Declares a function. The evaluator checks arguments against the signature with Go's rules and words. */
export function fn<Signature extends string>(
  signature: Signature,
  run: (...args: [...Arguments<Signature>, Context]) => Operand,
  traits: Traits = {},
): TemplateFunction {
  const fixed = (signature === '' ? [] : signature.split(', ')).map((text) => {
    const [name = '', type = ''] = text.split(/ (?:\.\.\.)?/)
    return { name, type, goType: GO_TYPES[type] ?? type }
  })
  const rest = signature.includes('...') ? fixed.pop() : undefined
  return { ...traits, signature, fixed, rest, run: run as unknown as TemplateFunction['run'] }
}

/** Joins families of functions. A later one replaces an earlier one's function of the same name. */
export function tableOf(...families: readonly Functions[]): FunctionTable {
  return new Map(families.flatMap((family) => Object.entries(family)))
}

/** The result of `attempt`, or of `fallback` for an error that the Go function swallows. */
export function recovering<T>(attempt: () => T, fallback: (message: string) => T): T {
  try {
    return attempt()
  } catch (error) {
    if (!(error instanceof GoError) || error instanceof LimitError) throw error
    return fallback(error.message)
  }
}

export function fail(message: string): never {
  throw new GoError(message)
}
