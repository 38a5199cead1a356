import { goType, type Value } from './value.ts'

/** What `fmt` and `encoding/json` take: a `Value`, or a tree that also holds Go types which JSON never decodes to. */
export type Operand = null | boolean | string | bigint | number | readonly Operand[] | OperandMap | Typed

export interface OperandMap {
  readonly [key: string]: Operand
}

/**
 * A value of another Go type: `int`, `[]string`, `time.Duration`, a struct. `value` is what it is made of, and null
 * for a nil slice, map or pointer.
 */
export class Typed<T extends Operand = Operand> {
  constructor(
    readonly type: string,
    readonly value: T,
  ) {}

  /** The type's `String` method. */
  text?(): string
  /** What it encodes as in JSON, where that is not `value`. */
  json?(): Operand
}

/** A struct, or a pointer to one when its type starts with `*`. The fields are in their declared order. */
export class Struct extends Typed<OperandMap> {}

export function isSlice(operand: Operand | undefined): operand is readonly Operand[] {
  return Array.isArray(operand)
}

export function typeName(operand: Operand): string {
  return operand instanceof Typed ? operand.type : goType(operand as Value)
}
