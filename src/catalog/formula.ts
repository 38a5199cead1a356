import { GoError } from '../go/error.ts'
import { formatValue } from '../go/fmt/index.ts'
import { valueAt } from '../go/path.ts'
import { isList, isMap, type Value, type ValueMap } from '../go/value.ts'

/** A recipe for a string. It holds, as data, what providers compute with ID templates and small Go functions. */
export type Formula =
  | string
  /** The parts, one after another. */
  | readonly Formula[]
  /** A dotted path in the scope. When nothing is there: the error `missing`, or else `<no value>` as in a template. */
  | { readonly get: string; readonly missing?: string; readonly join?: string }
  /** `when` holds if its value is not absent, false, zero or empty. */
  | { readonly when: Formula; readonly use: Formula; readonly otherwise?: Formula }
  | { readonly equal: readonly [Formula, Formula] }
  /** A slice of the parts, joined again. Negative bounds count from the end. */
  | { readonly split: Formula; readonly on: string; readonly from: number; readonly to?: number }
  /** What follows the first `count` separators, or the last one when there are fewer. */
  | { readonly after: Formula; readonly on: string; readonly count: number }
  | { readonly trim: Formula; readonly prefix: string }
  | { readonly replace: Formula; readonly all: string; readonly by: string }
  | { readonly lower: Formula }
  | { readonly upper: Formula }
  | { readonly fail: string }

/** Throws a `GoError` where the provider's function returns one. */
export function evaluate(formula: Formula, scope: ValueMap): string {
  const text = (part: Formula): string => evaluate(part, scope)
  if (typeof formula === 'string') return formula
  if ('get' in formula) {
    const value = read(scope, formula.get)
    if (value === undefined && formula.missing !== undefined) throw new GoError(formula.missing)
    return formula.join !== undefined && isList(value) ? value.map(printed).join(formula.join) : printed(value)
  }
  if ('when' in formula) return text(holds(formula.when, scope) ? formula.use : (formula.otherwise ?? ''))
  if ('equal' in formula) return text(formula.equal[0]) === text(formula.equal[1]) ? 'true' : ''
  if ('split' in formula) return text(formula.split).split(formula.on).slice(formula.from, formula.to).join(formula.on)
  if ('after' in formula) {
    const parts = text(formula.after).split(formula.on)
    return parts.slice(Math.min(formula.count, parts.length - 1)).join(formula.on)
  }
  if ('trim' in formula) {
    const whole = text(formula.trim)
    return whole.startsWith(formula.prefix) ? whole.slice(formula.prefix.length) : whole
  }
  if ('replace' in formula) return text(formula.replace).split(formula.all).join(formula.by)
  if ('lower' in formula) return text(formula.lower).toLowerCase()
  if ('upper' in formula) return text(formula.upper).toUpperCase()
  if ('fail' in formula) throw new GoError(formula.fail)
  return formula.map(text).join('')
}

function holds(condition: Formula, scope: ValueMap): boolean {
  if (typeof condition === 'string' || !('get' in condition)) return evaluate(condition, scope) !== ''
  const value = read(scope, condition.get)
  return isList(value) || isMap(value) ? Object.keys(value).length > 0 : Boolean(value)
}

function read(scope: ValueMap, path: string): Value | undefined {
  const steps = path.split('.').map((step) => (/^\d+$/.test(step) ? Number(step) : step))
  return valueAt(scope, steps) ?? undefined
}

function printed(value: Value | undefined): string {
  return value === undefined ? '<no value>' : formatValue(value)
}
