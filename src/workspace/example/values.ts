import { listAt, stringAt, stringsAt } from '../../go/path.ts'
import { isNumeric, put, type DraftMap, type Value } from '../../go/value.ts'
import { fieldOf, itemsOf, preservesUnknown, type Schema } from '../../kube/schema/schema.ts'
import type { XrRead } from './reads.ts'

/** The most items, and characters, that an example has, whatever its schema asks for. */
const MOST = 100

/** What a field's name or format suggests. The first that matches is used. */
const BY_NAME: readonly (readonly [RegExp, string])[] = [
  [/providerConfig/i, 'default'],
  [/^deletionPolicy$/, 'Delete'],
  [/region/i, 'us-east-1'],
  [/cidr/i, '10.0.0.0/16'],
  [/^date-time/, '2025-01-01T00:00:00Z'],
  [/^date /, '2025-01-01'],
  [/^duration /, '1h'],
  [/^(?:ipv4) /, '10.0.0.1'],
  [/^email /, 'team@example.org'],
  [/^uri |url$/i, 'https://example.org'],
]

/**
 * A value for the field `name`: what its schema requires, and what `reads`, whose paths start at this field, would
 * otherwise miss. A field with a default is left to take it.
 */
export function exampleOf(name: string, schema: Schema | undefined, reads: readonly XrRead[]): Value {
  const deeper = reads.filter(({ path }) => path.length > 0)
  const suits = reads.find((read) => read.path.length === 0 && read.suits !== undefined)?.suits
  const type =
    stringAt(schema, 'type') ??
    (deeper.length === 0 ? undefined : typeof deeper[0]!.path[0] === 'number' ? 'array' : 'object')
  if (type === 'object') return objectOf(schema, deeper)
  const choices = listAt(schema, 'enum')
  const given = schema?.default ?? schema?.example ?? choices.find((choice) => choice === suits) ?? choices[0]
  if (given !== undefined) return given
  if (type === 'array') return listOf(name, schema, deeper)
  if (type === 'boolean') return false
  if (type === 'integer' || type === 'number') return numberOf(schema)
  if (suits !== undefined && (type === undefined || typeof suits === 'string')) return suits
  const hint = `${stringAt(schema, 'format') ?? ''} ${name}`.trim()
  const text = BY_NAME.find(([pattern]) => pattern.test(hint))?.[1] ?? 'example'
  return text.padEnd(bound(schema?.minLength) ?? 0, 'x').slice(0, bound(schema?.maxLength))
}

function bound(value: Value | undefined): number | undefined {
  return isNumeric(value) ? Math.min(Number(value), MOST) : undefined
}

function below(reads: readonly XrRead[]): XrRead[] {
  return reads.map(({ path, suits }) => ({ path: path.slice(1), suits }))
}

function objectOf(schema: Schema | undefined, reads: readonly XrRead[]): Value {
  const required = stringsAt(schema, 'required')
  const keys = reads.map(({ path }) => path[0]).filter((key) => typeof key === 'string')
  const draft: DraftMap = {}
  for (const key of new Set([...required, ...keys])) {
    const field = fieldOf(schema, key)
    const allowed = schema === undefined || field !== undefined || preservesUnknown(schema)
    if (!allowed || (field?.default !== undefined && field.type !== 'object')) continue
    put(draft, key, exampleOf(key, field, below(reads.filter(({ path }) => path[0] === key))))
  }
  return draft
}

/** Only the first item is filled in, so nested lists do not multiply. */
function listOf(name: string, schema: Schema | undefined, reads: readonly XrRead[]): Value {
  const item = exampleOf(name, itemsOf(schema), below(reads))
  const indexes = reads.map(({ path }) => (typeof path[0] === 'number' ? path[0] + 1 : 1))
  const length = Math.min(Math.max(1, bound(schema?.minItems) ?? 1, ...new Set(indexes)), MOST)
  const nested =
    typeof item === 'object' && item !== null && Object.values(item).some((each) => typeof each === 'object')
  return Array.from({ length: nested ? 1 : length }, () => item)
}

function numberOf(schema: Schema | undefined): Value {
  const { minimum, maximum, exclusiveMinimum } = schema ?? {}
  if (isNumeric(minimum) && minimum >= 1) return Number(minimum) + Number(exclusiveMinimum === true)
  return isNumeric(maximum) && maximum < 1 ? maximum : 1n
}
