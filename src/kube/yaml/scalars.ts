import { MAX_INT64, MIN_INT64, withIntegers } from '../../go/numbers.ts'

export type Scalar = null | boolean | string | bigint | number

const WORDS = new Map<string, Scalar>([
  ...['', '~', 'null', 'Null', 'NULL'].map((word) => [word, null] as const),
  ...'y Y yes Yes YES on On ON true True TRUE'.split(' ').map((word) => [word, true] as const),
  ...'n N no No NO off Off OFF false False FALSE'.split(' ').map((word) => [word, false] as const),
  ...['.nan', '.NaN', '.NAN'].map((word) => [word, NaN] as const),
  ...['.inf', '.Inf', '.INF', '+.inf', '+.Inf', '+.INF'].map((word) => [word, Infinity] as const),
  ...['-.inf', '-.Inf', '-.INF'].map((word) => [word, -Infinity] as const),
])

const INTEGER = /^([-+]?)(0[xX][\da-fA-F]+|0[bB][01]+|0[oO]?[0-7]+|0|[1-9]\d*)$/
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/

/** What an unquoted scalar means to Go's YAML 1.1 reader. Timestamps and `1:30` stay strings. */
export function resolvePlain(text: string): Scalar {
  const word = text.length <= 5 ? WORDS.get(text) : undefined
  if (word !== undefined) return word
  if (!/^[-+.\d]/.test(text)) return text
  const digits = text.startsWith('.') ? text : text.replaceAll('_', '')
  const [, sign, body] = (digits.length < 100 && INTEGER.exec(digits)) || []
  if (body !== undefined) {
    const size = BigInt(/^0\d/.test(body) ? `0o${body}` : body)
    const integer = sign === '-' ? -size : size
    if (integer >= MIN_INT64 && integer <= MAX_INT64) return integer
    if (sign === '' && integer < 2n ** 64n) return Number(integer)
  }
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text
}

/** An unquoted scalar as Kubernetes holds it. It passes through JSON, where `2.0` and `1e3` become integers. */
export function readPlain(text: string): Scalar {
  return withIntegers(resolvePlain(text))
}

/** The booleans of YAML 1.1 that a writer may have meant as words. */
export const BOOLEAN_WORD = /^(y|n|yes|no|on|off)$/i
