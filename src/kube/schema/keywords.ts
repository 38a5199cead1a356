import { formatValue } from '../../go/fmt/index.ts'
import { marshal } from '../../go/json.ts'
import { countOperations } from '../../go/limit.ts'
import { listAt, type Path } from '../../go/path.ts'
import { quote } from '../../go/quote.ts'
import { goType, isList, isMap, isNumeric, jsonEqual, type Value } from '../../go/value.ts'
import type { Problem } from '../../trace/kinds/cluster.ts'
import { invalid, problem, badValue, dotted } from './problem.ts'
import { typesOf, type Schema } from './schema.ts'

// The OpenAPI keywords that look at one value alone.

/** The checks that are loaded only for a schema that uses them. */
export interface Matchers {
  readonly pattern?: ((pattern: string, text: string) => boolean) | undefined
  /** The check of a format, if the API server knows it. */
  readonly format?: ((format: string) => ((text: string) => boolean) | undefined) | undefined
}

export function jsonTypeOf(value: Value): string {
  if (value === null) return 'null'
  if (isList(value)) return 'array'
  if (isMap(value)) return 'object'
  return typeof value === 'bigint' ? 'integer' : typeof value
}

function inBody(path: Path, value: Value, text: string): Problem {
  return invalid(path, value, `${dotted(path)} in body ${text}`)
}

function wrongType(path: Path, expected: string, actual: string): Problem {
  return { ...inBody(path, actual, `must be of type ${expected}: ${quote(actual)}`), type: 'type' }
}

export function checkType(value: Value, schema: Schema, path: Path, matchers: Matchers): Problem | undefined {
  const [types, actual] = [typesOf(schema), jsonTypeOf(value)]
  if (types.length === 0 || types.includes(actual) || (value === null && schema.nullable === true)) return undefined
  if (actual === 'integer' && types.includes('number')) return undefined
  if (Number.isSafeInteger(value) && types.includes('integer')) return undefined
  const { format } = schema
  const byFormat =
    typeof format === 'string' && !['null', 'string', 'array'].includes(actual) && matchers.format?.(format)
  return byFormat
    ? wrongType(path, format, isNumeric(value) ? goType(value) : '')
    : wrongType(path, types.join(','), actual)
}

export function checkEnum(value: Value, schema: Schema, path: Path): Problem | undefined {
  const allowed = listAt(schema, 'enum')
  // Go converts the value to the type of each item, which cuts off a fraction.
  const matches = (item: Value): boolean =>
    jsonEqual(item, typeof item === 'bigint' && typeof value === 'number' ? Math.trunc(value) : value)
  if (allowed.length === 0 || (value !== null && allowed.some(matches))) return undefined
  countOperations(allowed.length)
  const supported = allowed.map((item) => quote(typeof item === 'string' ? item : marshal(item))).join(', ')
  return problem('unsupported', path, `Unsupported value: ${badValue(value)}: supported values: ${supported}`)
}

export function checkString(text: string, schema: Schema, path: Path, matchers: Matchers): Problem[] {
  const { minLength, maxLength, pattern, format } = schema
  const found: Problem[] = []
  const length = minLength === undefined && maxLength === undefined ? 0 : Array.from(text).length
  if (isNumeric(maxLength) && length > maxLength) found.push(tooLong(path, maxLength))
  else if (isNumeric(minLength) && length < minLength) {
    found.push(inBody(path, text, `should be at least ${minLength} chars long`))
  } else if (typeof pattern === 'string' && matchers.pattern?.(pattern, text) === false) {
    found.push(inBody(path, text, `should match '${pattern}'`))
  }
  if (typeof format === 'string' && matchers.format?.(format)?.(text) === false)
    found.push(wrongType(path, format, text))
  return found
}

export function tooLong(path: Path, limit: bigint | number, field?: string): Problem {
  return problem('size', path, `Too long: may not be more than ${limit} byte${Number(limit) === 1 ? '' : 's'}`, field)
}

export function checkNumber(number: bigint | number, schema: Schema, path: Path): Problem[] {
  // The bounds are float64 in Go, and are cut to integers to meet an integer.
  const bound = (value: Value | undefined): bigint | number | undefined => {
    if (!isNumeric(value)) return undefined
    return typeof number === 'bigint' ? BigInt(Math.trunc(Number(value))) : Number(value)
  }
  const [factor, minimum, maximum] = [bound(schema.multipleOf), bound(schema.minimum), bound(schema.maximum)]
  const found: Problem[] = []
  const should = (text: string, limit: bigint | number): number =>
    found.push(inBody(path, number, `should be ${text} ${formatValue(limit)}`))
  if (factor !== undefined && factor <= 0) {
    found.push(
      invalid(path, factor, `factor MultipleOf declared for ${dotted(path)} must be positive: ${formatValue(factor)}`),
    )
  } else if (factor !== undefined && !isMultiple(number, factor)) should('a multiple of', factor)
  if (minimum !== undefined) {
    if (schema.exclusiveMinimum === true && number <= minimum) should('greater than', minimum)
    else if (number < minimum) should('greater than or equal to', minimum)
  }
  if (maximum !== undefined) {
    if (schema.exclusiveMaximum === true && number >= maximum) should('less than', maximum)
    else if (number > maximum) should('less than or equal to', maximum)
  }
  return found
}

function isMultiple(number: bigint | number, factor: bigint | number): boolean {
  if (typeof number === 'bigint') return number % BigInt(factor) === 0n
  const times = factor < 1 ? (1 / Number(factor)) * number : number / Number(factor)
  // Go forgives a rounding error only above a positive whole number: 0.29 is no multiple of 0.01.
  const whole = Math.trunc(times)
  return Number.isSafeInteger(whole) && (times === whole || (whole > 0 && times - whole < 1e-9 * (times + whole)))
}

export function checkSize(
  size: number,
  minimum: Value | undefined,
  maximum: Value | undefined,
  unit: 'items' | 'properties',
  path: Path,
): Problem[] {
  if (isNumeric(minimum) && size < minimum)
    return [inBody(path, BigInt(size), `should have at least ${minimum} ${unit}`)]
  if (!isNumeric(maximum) || size <= maximum) return []
  return [
    problem('size', path, `Too many: ${size}: must have at most ${maximum} item${Number(maximum) === 1 ? '' : 's'}`),
  ]
}
