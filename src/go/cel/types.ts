import { DURATION, OPTIONAL, TIMESTAMP } from './values.ts'

/** A static type. A one-letter name in a signature is a type variable. */
export interface Type {
  readonly name: string
  readonly parameters: readonly Type[]
  /** For an object or a message: the type of a field that it has. */
  readonly field?: (name: string) => Type | undefined
}

const ALIASES = new Map([
  ['timestamp', TIMESTAMP],
  ['duration', DURATION],
  ['optional', OPTIONAL],
])

export function named(name: string, ...parameters: readonly Type[]): Type {
  return { name: ALIASES.get(name) ?? name, parameters }
}

export const DYN = named('dyn')
export const BOOL = named('bool')

export function isVariable({ name }: Type): boolean {
  return name.length === 1
}

/** Reads types as signatures spell them: `int, map<string, list<T>>`. */
export function readTypes(text: string): Type[] {
  const open: Type[][] = [[]]
  for (const [token] of text.matchAll(/[\w.]+|[<>]/g)) {
    if (token === '<') open.push([])
    else if (token !== '>') open.at(-1)!.push(named(token))
    else {
      const parameters = open.pop()!
      open.at(-1)!.push({ ...open.at(-1)!.pop()!, parameters })
    }
  }
  return open[0]!
}

export function spellType({ name, parameters }: Type): string {
  if (name === 'null_type') return 'null'
  const short = name === TIMESTAMP ? 'timestamp' : name === DURATION ? 'duration' : name
  return parameters.length === 0 ? short : `${short}(${parameters.map(spellType).join(', ')})`
}

const NEVER_NULL = new Set(['bool', 'int', 'uint', 'double', 'string', 'bytes', 'list', 'map', 'type'])

/** The more general of two types that one value could have, or undefined when none could. */
export function join(a: Type, b: Type): Type | undefined {
  if (a.name === 'dyn' || b.name === 'dyn') return DYN
  if (a.name === b.name) {
    const parameters = a.parameters.map((parameter, index) => join(parameter, b.parameters[index] ?? DYN))
    return parameters.every((parameter) => parameter !== undefined) ? { ...a, parameters } : undefined
  }
  const other = a.name === 'null_type' ? b : b.name === 'null_type' ? a : undefined
  return other !== undefined && !NEVER_NULL.has(other.name) ? other : undefined
}

/** Whether an argument fits a parameter, binding the parameter's variables on the way. */
export function fits(parameter: Type, argument: Type, bound: Map<string, Type>): boolean {
  if (isVariable(parameter)) {
    const joined = join(bound.get(parameter.name) ?? argument, argument)
    if (joined !== undefined) bound.set(parameter.name, joined)
    return joined !== undefined
  }
  if (parameter.name === 'dyn') return true
  if (argument.name !== 'dyn' && argument.name !== parameter.name) return false
  return parameter.parameters.every((inner, index) => fits(inner, argument.parameters[index] ?? DYN, bound))
}

export function substitute(type: Type, bound: ReadonlyMap<string, Type>): Type {
  if (isVariable(type)) return bound.get(type.name) ?? DYN
  return { ...type, parameters: type.parameters.map((parameter) => substitute(parameter, bound)) }
}
