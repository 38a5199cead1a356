import { resolvePlain, type Scalar } from './scalars.ts'

/** How a string is written. */
export type Style = 'plain' | 'single' | 'double' | 'literal'

const UNPRINTABLE = /[^\n -~\u00a0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u
const ESCAPED = new RegExp(`["\\\\\\n]|${UNPRINTABLE.source}`, 'gu')
const LIKE_SYNTAX = /^(?:[#,[\]{}&*!|>'"%@` ]|[-?](?: |$)|---|\.\.\.)|:(?: |$)| #| $/
const BASE_60 = /^[-+]?\d[\d_]*(?::[0-5]?\d)+(?:\.[\d_]*)?$/
const DATE = String.raw`\d{4}-(?:0?[1-9]|1[0-2])-(?:0?[1-9]|[12]\d|3[01])`
const TIME = String.raw`(?:[01]?\d|2[0-3]):[0-5]?\d:[0-5]?\d(?:[.,]\d+)?`
const TIMESTAMP = new RegExp(String.raw`^${DATE}(?:[Tt]${TIME}(?:Z|[-+]\d\d:\d\d)| +${TIME})?$`)

const ESCAPES = new Map(
  Array.from('\0\x07\b\t\n\v\f\r\x1b"\\\x85\u2028\u2029', (character, index) => [character, '0abtnvfre"\\NLP'[index]]),
)

/** The style that Go's YAML writer picks for a string outside flow collections. */
export function styleOf(text: string): Style {
  if (UNPRINTABLE.test(text)) return 'double'
  if (text.includes('\n')) return / (?:\n|$)/.test(text) ? 'double' : 'literal'
  if (resolvePlain(text) !== text || text === '<<' || BASE_60.test(text) || TIMESTAMP.test(text)) return 'double'
  return LIKE_SYNTAX.test(text) ? 'single' : 'plain'
}

/** A string on one line. `literal` has no such form, and falls back to double quotes. */
export function inStyle(text: string, style: Style): string {
  if (style === 'plain') return text
  return style === 'single' ? `'${text.replaceAll("'", "''")}'` : `"${text.replace(ESCAPED, escape)}"`
}

function escape(character: string): string {
  const code = character.codePointAt(0)!
  const [letter, width] = code <= 0xff ? ['x', 2] : code <= 0xffff ? ['u', 4] : ['U', 8]
  return `\\${ESCAPES.get(character) ?? letter + code.toString(16).toUpperCase().padStart(width, '0')}`
}

/** Any scalar on one line. It passes through JSON first, so a whole float prints as an integer. */
export function writeScalar(value: Scalar): string {
  if (typeof value === 'string') return inStyle(value, styleOf(value))
  if (typeof value !== 'number') return String(value)
  const size = Math.abs(value)
  const decimal = Number.isInteger(value) ? value >= -(2 ** 63) && value < 2 ** 64 : size >= 1e-4 && size < 1e6
  return decimal ? String(value) : value.toExponential().replace(/e([-+])(\d)$/, 'e$10$2')
}
