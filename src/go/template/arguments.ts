import { Typed, typeName, type Operand } from '../typed.ts'
import { fail, NO_ENTRIES, type Parameter } from './function.ts'
import type { Held } from './lineage.ts'
import { spell, type Term } from './nodes.ts'
import { ANY, DICT, int, LIST, underlying } from './values.ts'

// Go's rules for what may be passed as what: a constant adapts to the parameter, and nothing else is converted.

export type Constant = Extract<Term, { kind: 'bool' | 'string' | 'number' }>

export function canBeNil(goType: string): boolean {
  return goType === ANY || goType === DICT || goType === LIST || goType[0] === '*'
}

/** A constant where any type will do. */
export function defaultValue(term: Constant): Operand {
  if (term.kind !== 'number') return term.value
  const { looksFloat, float, integer } = term.value
  return looksFloat ? float : int(integer ?? fail(`${term.text} overflows int`))
}

export function constantAs(term: Constant, goType: string): Operand {
  if (goType === ANY) return defaultValue(term)
  const expected = (what: string): never => fail(`expected ${what}; found ${spell(term)}`)
  if (goType === 'string' || goType === 'bool') return term.kind === goType ? term.value : expected(goType)
  const number = term.kind === 'number' ? term.value : undefined
  if (goType === 'float64') return number?.float ?? expected('float')
  if (goType === 'int' || goType === 'time.Duration') return new Typed(goType, number?.integer ?? expected('integer'))
  if (goType !== 'uint32') fail(`can't handle ${spell(term)} for arg of type ${goType}`)
  const whole = number?.integer ?? -1n
  return whole < 0n ? expected('unsigned integer') : new Typed(goType, BigInt.asUintN(32, whole))
}

export function checkType({ value, boxed }: Held, goType: string): void {
  if (goType === ANY) return
  if (value === null && !boxed) {
    if (!canBeNil(goType)) fail(`invalid value; expected ${goType}`)
    return
  }
  const actual = value === null ? ANY : typeName(value)
  if (actual !== goType) fail(`wrong type for value; expected ${goType}; got ${actual}`)
}

/** A checked argument in the form that the function's signature promises. */
export function received(value: Operand, { type }: Parameter): Operand {
  if (type === 'int' || type === 'uint32') return Number(underlying(value))
  if (type === 'dict') return underlying(value) ?? NO_ENTRIES
  return type === 'list' ? (underlying(value) ?? []) : value
}
