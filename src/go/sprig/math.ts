import { formatValue } from '../fmt/index.ts'
import { readInteger } from '../strconv.ts'
import { fail, fn, type Context, type Functions, type TemplateFunction } from '../template/function.ts'
import { int } from '../template/values.ts'
import { Typed, type Operand } from '../typed.ts'
import { clampedInteger, inRangeOrZero, toFloat64, toInt64 } from './cast.ts'
import { add, divide, fromDecimal, multiply, subtract, toDecimal, type Decimal } from './decimal.ts'

type Operator<T> = (a: T, b: T) => T

function foldIntegers(first: Operand, others: readonly Operand[], operator: Operator<bigint>): bigint {
  return others.map(toInt64).reduce((a, b) => BigInt.asIntN(64, operator(a, b)), toInt64(first))
}

function foldDecimals(first: Operand, others: readonly Operand[], operator: Operator<Decimal>): number {
  return fromDecimal([first, ...others].map((value) => toDecimal(toFloat64(value))).reduce(operator))
}

function ofIntegers(operator: Operator<bigint>): TemplateFunction {
  return fn('first tree, others ...tree', (first, others) => foldIntegers(first, others, operator))
}

function ofTwoIntegers(operator: Operator<bigint>): TemplateFunction {
  return fn('a tree, b tree', (a, b) => foldIntegers(a, [b], operator))
}

function ofDecimals(operator: Operator<Decimal>): TemplateFunction {
  return fn('first tree, others ...tree', (first, others) => foldDecimals(first, others, operator), { cost: 10 })
}

function ofFloats(operator: Operator<number>): TemplateFunction {
  return fn('first tree, others ...tree', (first, others) =>
    others.reduce((a: number, b) => operator(a, toFloat64(b)), toFloat64(first)),
  )
}

function divisor(value: bigint): bigint {
  return value === 0n ? fail('runtime error: integer divide by zero') : value
}

/** A negative number always goes down, as its fraction is below any threshold. */
function round(value: Operand, places: number, [threshold = 0.5]: readonly number[]): number {
  const scale = Number(`1e${places}`)
  const scaled = scale * toFloat64(value)
  return (scaled % 1 >= threshold ? Math.ceil(scaled) : Math.floor(scaled)) / scale
}

function steps(start: number, stop: number, step: number, { budget }: Context): number[] {
  const length = step === 0 ? 0 : Math.max(Math.ceil((stop - start) / step), 0)
  budget.spend(length)
  return Array.from({ length }, (_, index) => start + index * step)
}

function intList(numbers: readonly number[]): Operand {
  return new Typed('[]int', numbers.map(int))
}

/** Like the shell's `seq`: `end`, `start end` or `start step end`, with the end included. */
function seq(bounds: readonly number[], context: Context): string {
  const end = bounds.at(-1)
  if (end === undefined || bounds.length > 3) return ''
  const start = bounds.length === 1 ? 1 : bounds[0]!
  const direction = end < start ? -1 : 1
  return steps(start, end + direction, bounds.length === 3 ? bounds[1]! : direction, context).join(' ')
}

const max = ofIntegers((a, b) => (b > a ? b : a))

export const math: Functions = {
  int: fn('value tree', (value) => int(toInt64(value))),
  int64: fn('value tree', toInt64),
  float64: fn('value tree', toFloat64),
  atoi: fn('text string', (text) => int(clampedInteger(text))),
  toDecimal: fn('octal tree', (value) => {
    const text = formatValue(value)
    return /^[+-]?[0-7]+$/.test(text) ? inRangeOrZero(readInteger(text.replace(/^[+-]?/, '$&0o'), 0)) : 0n
  }),
  add: fn('values ...tree', (values) => foldIntegers(0n, values, (a, b) => a + b)),
  add1: fn('value tree', (value) => foldIntegers(value, [1n], (a, b) => a + b)),
  sub: ofTwoIntegers((a, b) => a - b),
  mul: ofIntegers((a, b) => a * b),
  div: ofTwoIntegers((a, b) => a / divisor(b)),
  mod: ofTwoIntegers((a, b) => a % divisor(b)),
  max,
  biggest: max,
  min: ofIntegers((a, b) => (b < a ? b : a)),
  addf: fn('values ...tree', (values) => foldDecimals(0, values, add), { cost: 10 }),
  add1f: fn('value tree', (value) => foldDecimals(value, [1], add)),
  subf: ofDecimals(subtract),
  mulf: ofDecimals(multiply),
  divf: ofDecimals(divide),
  maxf: ofFloats(Math.max),
  minf: ofFloats(Math.min),
  ceil: fn('value tree', (value) => Math.ceil(toFloat64(value))),
  floor: fn('value tree', (value) => Math.floor(toFloat64(value))),
  round: fn('value tree, places int, threshold ...float64', round),
  until: fn('count int', (count, context) => intList(steps(0, count, Math.sign(count), context))),
  untilStep: fn('start int, stop int, step int', (start, stop, step, context) =>
    intList(steps(start, stop, step, context)),
  ),
  seq: fn('bounds ...int', seq),
}
