import { fail, fn, type Functions } from '../template/function.ts'
import { deepEqual, isTrue, kindOf } from '../template/values.ts'
import { typeName } from '../typed.ts'

/** Choosing between values, and asking what they are. */
export const defaults: Functions = {
  default: fn('fallback any, value ...any', (fallback, [value = null]) => (isTrue(value) ? value : fallback), {
    picks: ([, value = null]) => Number(isTrue(value)),
  }),
  coalesce: fn('values ...any', (values) => values.find(isTrue) ?? null, {
    picks: (values) => values.findIndex(isTrue),
  }),
  ternary: fn('ifTrue any, ifFalse any, condition bool', (yes, no, condition) => (condition ? yes : no), {
    picks: ([, , condition]) => (condition ? 0 : 1),
  }),
  empty: fn('value any', (value) => !isTrue(value)),
  all: fn('values ...any', (values) => values.every(isTrue)),
  any: fn('values ...any', (values) => values.some(isTrue)),
  fail: fn('message string', fail),
  typeOf: fn('value any', typeName),
  typeIs: fn('type string, value any', (type, value) => typeName(value) === type),
  typeIsLike: fn('type string, value any', (type, value) => [type, `*${type}`].includes(typeName(value))),
  kindOf: fn('value any', kindOf),
  kindIs: fn('kind string, value any', (kind, value) => kindOf(value) === kind),
  deepEqual: fn('a tree, b tree', deepEqual),
}
