import { byteText, fromBytes, strayByte, toBytes } from './bytes.ts'
import { GoError } from './error.ts'

const ESCAPE_LETTERS = 'abfnrtv\\'
const ESCAPED = '\x07\b\f\n\r\t\v\\'
const PRINTABLE = /[\p{L}\p{M}\p{N}\p{P}\p{S} ]/u

/** Go's `unicode.IsPrint`, for one character. */
export function isPrint(char: string): boolean {
  return PRINTABLE.test(char)
}

function escape(char: string, asciiOnly: boolean): string {
  if (ESCAPED.includes(char)) return `\\${ESCAPE_LETTERS[ESCAPED.indexOf(char)]}`
  const code = char.codePointAt(0)!
  if (isPrint(char) && !(asciiOnly && code > 0x7f)) return char
  const byte = code < 0x80 ? code : strayByte(code)
  if (byte !== undefined) return `\\x${byte.toString(16).padStart(2, '0')}`
  return code < 0x10000 ? `\\u${code.toString(16).padStart(4, '0')}` : `\\U${code.toString(16).padStart(8, '0')}`
}

/** Go's `strconv.Quote`, which is also `%q`; with `asciiOnly`, `QuoteToASCII`. */
export function quote(text: string, asciiOnly = false): string {
  return `"${text.replace(/[^ -~]|["\\]/gu, (char) => (char === '"' ? '\\"' : escape(char, asciiOnly)))}"`
}

/** Go's `strconv.QuoteRune`, for one character. */
export function quoteRune(char: string, asciiOnly = false): string {
  return `'${char === "'" ? "\\'" : escape(char, asciiOnly)}'`
}

export function canBackquote(text: string): boolean {
  return !/[^\t -~\u0080-\u{10ffff}]|[`\ufeff\p{Cs}]/u.test(text)
}

export function isValidRune(code: number): boolean {
  return code >= 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff)
}

function unescape(sequence: string, mark: string): string {
  const letter = sequence[1] ?? ''
  if (sequence.length === 2 && letter === mark) return mark
  if (sequence.length === 2 && ESCAPE_LETTERS.includes(letter)) return ESCAPED[ESCAPE_LETTERS.indexOf(letter)]!
  if (sequence.length > 2) {
    const code = /\d/.test(letter) ? Number.parseInt(sequence.slice(1), 8) : Number.parseInt(sequence.slice(2), 16)
    if (letter === 'u' || letter === 'U') {
      if (isValidRune(code)) return String.fromCodePoint(code)
    } else if (code < 256) return mark === "'" ? String.fromCharCode(code) : byteText(code)
  }
  throw new GoError('invalid syntax')
}

/** Go's `strconv.Unquote`, for `"…"`, `` `…` `` and `'c'`. Throws a `GoError`. */
export function unquote(literal: string): string {
  const mark = literal[0] ?? ''
  const body = literal.slice(1, -1)
  if (literal.length < 2 || !'"\'`'.includes(mark) || !literal.endsWith(mark)) throw new GoError('invalid syntax')
  if (mark === '`' && !body.includes('`')) return body.replaceAll('\r', '')
  const special = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-7]{3}|.?)|["'`\n]/g
  const text = body.replace(special, (found) => {
    if (found === mark || found === '\n') throw new GoError('invalid syntax')
    return found[0] === '\\' ? unescape(found, mark) : found
  })
  if (mark === "'" && Array.from(text).length > 1) throw new GoError('invalid syntax')
  return text === body ? text : fromBytes(toBytes(text))
}
