import { GoError } from './error.ts'
import { quote } from './quote.ts'

export { formatFloat } from './format-float.ts'
export { quote, unquote } from './quote.ts'

function numberError(name: string, text: string, problem: 'invalid syntax' | 'value out of range'): GoError {
  return new GoError(`strconv.${name}: parsing ${quote(text)}: ${problem}`)
}

const PREFIXED = /^(?:0x(?:_?[\da-f])+|0b(?:_?[01])+|0o(?:_?[0-7])+|0(?:_?[0-7])*|[1-9](?:_?\d)*)$/i
/** More digits than any 64-bit number has in any base. Reading no further keeps long input cheap. */
const MAX_DIGITS = 65

/** The integer that a text spells, whatever its size, or undefined. Base 0 takes Go's prefixes and underscores. */
export function readInteger(text: string, base: 0 | 10 = 10): bigint | undefined {
  const unsigned = text.replace(/^[+-]/, '')
  if (!(base === 0 ? PREFIXED : /^\d+$/).test(unsigned)) return undefined
  const literal = base === 0 ? unsigned.replaceAll('_', '').replace(/^0(?=\d)/, '0o') : unsigned
  const magnitude = BigInt(literal.replace(/^(0[xob])?0*(?=.)/i, '$1').slice(0, MAX_DIGITS + 2))
  return text[0] === '-' ? -magnitude : magnitude
}

function signedInteger(name: string, text: string, base: 0 | 10, bits: number): bigint {
  const value = readInteger(text, base)
  if (value === undefined) throw numberError(name, text, 'invalid syntax')
  if (BigInt.asIntN(bits, value) !== value) throw numberError(name, text, 'value out of range')
  return value
}

/** Go's `strconv.ParseInt`. Like the other parsers here, it throws a `GoError`. */
export function parseInt(text: string, base: 0 | 10 = 10, bits = 64): bigint {
  return signedInteger('ParseInt', text, base, bits)
}

export function atoi(text: string): bigint {
  return signedInteger('Atoi', text, 10, 64)
}

const DECIMAL_FLOAT = /^(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i
const HEX_FLOAT = /^0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/i

function readMagnitude(text: string): number | undefined {
  if (DECIMAL_FLOAT.test(text.replace(/(?<=\d)_(?=\d)/g, ''))) return Number(text.replaceAll('_', ''))
  const hex = HEX_FLOAT.exec(text.replace(/(?<=[\da-fx])_(?=[\da-f])/gi, ''))
  if (hex === null) return undefined
  const [, whole, fraction = '', exponent] = hex
  const mantissa = Number(`0x${whole}${fraction}`)
  const power = Number(exponent) - 4 * fraction.length
  // Two factors, since two to a power at either end of the range is not itself a float64.
  return mantissa === 0 ? 0 : mantissa * 2 ** Math.floor(power / 2) * 2 ** Math.ceil(power / 2)
}

export function parseFloat(text: string): number {
  if (/^nan$/i.test(text)) return NaN
  const sign = text[0] === '-' ? -1 : 1
  const unsigned = text.replace(/^[+-]/, '')
  if (/^inf(inity)?$/i.test(unsigned)) return sign * Infinity
  const magnitude = readMagnitude(unsigned)
  if (magnitude === undefined) throw numberError('ParseFloat', text, 'invalid syntax')
  if (!Number.isFinite(magnitude)) throw numberError('ParseFloat', text, 'value out of range')
  return sign * magnitude
}

export function parseBool(text: string): boolean {
  if (/^(1|t|T|TRUE|true|True)$/.test(text)) return true
  if (/^(0|f|F|FALSE|false|False)$/.test(text)) return false
  throw numberError('ParseBool', text, 'invalid syntax')
}
