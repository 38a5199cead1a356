import { toBytes, toHex } from '../bytes.ts'
import { formatFloat, type FloatFormat } from '../format-float.ts'
import { canBackquote, isPrint, isValidRune, quote, quoteRune } from '../quote.ts'
import { own } from '../value.ts'
import { pad, padWithSpaces, type Directive } from './directive.ts'

/** Undefined when the verb does not suit the value's type. */
export function formatScalar(value: boolean | string | bigint | number, directive: Directive): string | undefined {
  if (typeof value === 'string') return formatString(value, directive)
  if (typeof value === 'bigint') return formatInteger(value, directive)
  if (typeof value === 'number') return formatReal(value, directive)
  return 'tv'.includes(directive.verb) ? pad(String(value), directive) : undefined
}

function signOf(negative: boolean, { plus, space }: Directive): string {
  return negative ? '-' : plus ? '+' : space ? ' ' : ''
}

function formatString(value: string, directive: Directive): string | undefined {
  const { verb, precision, sharp, plus, space, goSyntax } = directive
  if (verb === 'x' || verb === 'X') {
    const hex = toHex(toBytes(value).subarray(0, precision))
    const groups = (space ? hex.match(/../g) : hex.match(/.+/g)) ?? []
    const text = groups.map((group) => (sharp ? `0x${group}` : group)).join(' ')
    return pad(verb === 'X' ? text.toUpperCase() : text, directive)
  }
  if (!'vsq'.includes(verb)) return undefined
  const text = precision === undefined ? value : Array.from(value).slice(0, precision).join('')
  if (verb !== 'q' && !goSyntax) return pad(text, directive)
  return pad(sharp && canBackquote(text) ? `\`${text}\`` : quote(text, plus), directive)
}

const BASES = { v: 10, d: 10, b: 2, o: 8, O: 8, x: 16, X: 16 }

function formatInteger(value: bigint, directive: Directive): string | undefined {
  const { verb, precision, width = 0, zero, minus, sharp } = directive
  const base = own(BASES, verb)
  if (base === undefined) return formatRune(value, directive)
  if (precision === 0 && value === 0n) return padWithSpaces('', directive)
  const sign = signOf(value < 0n, directive)
  const least = precision ?? (zero && !minus ? width - sign.length : 0)
  let digits = (value < 0n ? -value : value).toString(base).padStart(least, '0')
  if (sharp && base === 8 && digits[0] !== '0') digits = `0${digits}`
  if (sharp && (base === 2 || base === 16)) digits = (base === 2 ? '0b' : '0x') + digits
  if (verb === 'O') digits = `0o${digits}`
  return padWithSpaces(sign + (verb === 'X' ? digits.toUpperCase() : digits), directive)
}

function formatRune(value: bigint, directive: Directive): string | undefined {
  const valid = isValidRune(Number(value))
  const char = valid ? String.fromCodePoint(Number(value)) : '\ufffd'
  if (directive.verb === 'c') return pad(char, directive)
  if (directive.verb === 'q') return pad(quoteRune(char, directive.plus), directive)
  if (directive.verb !== 'U') return undefined
  const hex = BigInt.asUintN(64, value).toString(16).toUpperCase()
  const shown = directive.sharp && valid && isPrint(char) ? ` '${char}'` : ''
  return padWithSpaces(`U+${hex.padStart(Math.max(directive.precision ?? 0, 4), '0')}${shown}`, directive)
}

function formatReal(value: number, directive: Directive): string | undefined {
  const { verb, width = 0 } = directive
  if (!'vbeEfFgGxX'.includes(verb)) return undefined
  const format = (verb === 'v' ? 'g' : verb === 'F' ? 'f' : verb) as FloatFormat
  const precision = directive.precision ?? ('eEf'.includes(format) ? 6 : -1)
  const text = formatFloat(value, format, precision)
  const sign = signOf(text[0] === '-', directive)
  let digits = text.replace(/^[+-]/, '')
  if (!Number.isFinite(value)) return padWithSpaces((sign || (value > 0 ? '+' : '')) + digits, directive)
  if (directive.sharp && format !== 'b') digits = withAllDigits(digits, format, precision)
  if (directive.zero && !directive.minus) return sign + digits.padStart(width - sign.length, '0')
  return pad(sign + digits, directive)
}

/** The `#` flag: always a decimal point, and the trailing zeros that `%g` would drop. */
function withAllDigits(text: string, format: FloatFormat, precision: number): string {
  const exponentAt = text.search('xX'.includes(format) ? /p/i : /e/i)
  const mantissa = exponentAt < 0 ? text : text.slice(0, exponentAt)
  const wanted = 'gGx'.includes(format) ? (precision < 0 ? 6 : precision) : 0
  const present = mantissa === '0' ? 1 : mantissa.replace('.', '').replace(/^0+/, '').length
  const zeros = '0'.repeat(Math.max(wanted - present, 0))
  return mantissa + (mantissa.includes('.') ? '' : '.') + zeros + text.slice(mantissa.length)
}
