import { GoError } from '../../../go/error.ts'
import { MAX_INT64, MIN_INT64 } from '../../../go/numbers.ts'
import { goType, isNumeric, own } from '../../../go/value.ts'
import { describeProblem, invalid, required, type Problem } from '../problem.ts'
import type { MathSpec } from '../spec.ts'
import type { Transform } from './transform.ts'

interface Operation {
  readonly field: 'multiply' | 'clampMin' | 'clampMax'
  /** As validation spells it. */
  readonly name: string
  readonly apply: (input: bigint | number, operand: bigint) => bigint | number
}

/** Go's `int64(x)` on amd64: a float that does not fit gives the lowest integer. */
export function truncate(number: bigint | number): bigint {
  if (typeof number === 'bigint') return number
  return number >= MIN_INT64 && number <= MAX_INT64 ? BigInt(Math.trunc(number)) : MIN_INT64
}

const OPERATIONS: Readonly<Record<string, Operation>> = {
  Multiply: {
    field: 'multiply',
    name: 'multiply',
    apply: (input, by) => (typeof input === 'bigint' ? BigInt.asIntN(64, input * by) : input * Number(by)),
  },
  ClampMin: { field: 'clampMin', name: 'clamp min', apply: (input, min) => (truncate(input) < min ? min : input) },
  ClampMax: { field: 'clampMax', name: 'clamp max', apply: (input, max) => (truncate(input) > max ? max : input) },
}

function check(settings: MathSpec): Problem | undefined {
  const types = Object.keys(OPERATIONS)
  if (!settings.type) return required(['type'], 'math transform type is required', types)
  const operation = own(OPERATIONS, settings.type)
  if (operation === undefined) return invalid(['type'], settings.type, 'unknown math transform type', types)
  if (settings[operation.field] !== undefined) return undefined
  return required([operation.field], `must specify a value if a ${operation.name} math transform is specified`)
}

export const math: Transform<MathSpec> = {
  title: ({ type }) => `math ${type ?? ''}`,
  check,

  apply(settings, input) {
    const problem = check(settings)
    if (problem !== undefined) throw new GoError(describeProblem(problem))
    if (!isNumeric(input)) {
      throw new GoError(`input is required to be a number for math transformer, got ${goType(input)}`)
    }
    const operation = OPERATIONS[settings.type!]!
    return operation.apply(input, settings[operation.field]!)
  },
}
