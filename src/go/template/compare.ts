import { compareStrings } from '../bytes.ts'
import { sprintf } from '../fmt/index.ts'
import { Struct, typeName, type Operand } from '../typed.ts'
import { fail, fn, type Functions } from './function.ts'
import { deepEqual, kindOf, underlying } from './values.ts'

type Basic = boolean | string | bigint | number

/** Integers of every size and sign compare with each other. Nothing else mixes. */
function basic(value: Operand): Basic | undefined {
  const inner = underlying(value)
  return typeof inner === 'object' ? undefined : inner
}

function incompatible(a: Operand, b: Operand): never {
  return fail(`incompatible types for comparison: ${typeName(a)} and ${typeName(b)}`)
}

function equal(a: Operand, b: Operand): boolean {
  const [left, right] = [basic(a), basic(b)]
  if (typeof left !== typeof right) return a !== null && b !== null && incompatible(a, b)
  if (left !== undefined) return left === right
  if (a !== null && b !== null && kindOf(a) !== kindOf(b)) {
    fail(sprintf('non-comparable types %s: %v, %s: %v', [a, typeName(a), typeName(b), b]))
  }
  if (underlying(a) === null || underlying(b) === null) return underlying(a) === underlying(b)
  if (!(b instanceof Struct)) fail(sprintf('non-comparable type %s: %v', [b, typeName(b)]))
  return kindOf(b) === 'ptr' ? a === b : deepEqual(a, b)
}

function less(a: Operand, b: Operand): boolean {
  const [left, right] = [basic(a), basic(b)]
  if (left !== undefined && right !== undefined && typeof left !== typeof right) incompatible(a, b)
  if (left === undefined || right === undefined || typeof left === 'boolean') fail('invalid type for comparison')
  return typeof left === 'string' ? compareStrings(left, right as string) < 0 : left < (right as bigint | number)
}

export const comparisons: Functions = {
  eq: fn('value tree, candidates ...tree', (value, candidates) =>
    candidates.length === 0 ? fail('missing argument for comparison') : candidates.some((other) => equal(value, other)),
  ),
  ne: fn('a tree, b tree', (a, b) => !equal(a, b)),
  lt: fn('a tree, b tree', less),
  le: fn('a tree, b tree', (a, b) => less(a, b) || equal(a, b)),
  gt: fn('a tree, b tree', (a, b) => !less(a, b) && !equal(a, b)),
  ge: fn('a tree, b tree', (a, b) => !less(a, b)),
}
