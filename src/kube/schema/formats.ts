import { accepts } from '../../go/accepts.ts'
import { byteLength } from '../../go/bytes.ts'
import { HOUR, MINUTE, parseDuration, SECOND } from '../../go/duration.ts'
import { GoError } from '../../go/error.ts'
import { checkRequestUri } from '../../go/url.ts'
import { parseInt } from '../../go/strconv.ts'

// The string formats that the API server checks in a custom resource. It ignores any other.

const DATE = /^(\d{4})-(\d\d)-(\d\d)$/
const TIME = /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[+-]\d\d:\d\d)$/
const LETTER = '[\\p{L}\\p{S}0-9]'
/** A name without dots may have a dash only in second place. */
const HOSTNAME = new RegExp(
  `^(${LETTER}-?${LETTER}{0,62}|(${LETTER}((-|${LETTER}){0,61}${LETTER})?\\.)+\\p{L}{2,63})$`,
  'u',
)
const ATOM = String.raw`[^\s\p{Cc}()<>[\]:;@\\,."]+`
const ADDRESS = new RegExp(String.raw`^(${ATOM}(\.${ATOM})*|"([^"\\]|\\.)+")@(${ATOM}(\.${ATOM})*|\[[\d.]+\])$`, 'u')
const CARD =
  /^(4\d{12}(\d{3})?|5[1-5]\d{14}|6(011|5\d\d)\d{12}|3[47]\d{13}|3(0[0-5]|[68]\d)\d{11}|(2131|1800|35\d{3})\d{11})$/
const UNITS: readonly (readonly [RegExp, bigint])[] = [
  [/^(ns$|nano)/, 1n],
  [/^([uµ]s$|micro)/, 1000n],
  [/^(ms$|milli)/, SECOND / 1000n],
  [/^(s$|sec)/, SECOND],
  [/^(m$|min)/, MINUTE],
  [/^(hr?$|hour)/, HOUR],
  [/^(d$|day)/, 24n * HOUR],
  [/^(wk?$|week)/, 168n * HOUR],
]
const BYTE = '(0|[1-9]\\d?|1\\d\\d|2[0-4]\\d|25[0-5])'

function isDate(text: string): boolean {
  const [, year, month, day] = DATE.exec(text)?.map(Number) ?? []
  if (year === undefined || month === undefined || day === undefined) return false
  return month >= 1 && month <= 12 && new Date(new Date(0).setUTCFullYear(year, month - 1, day)).getUTCDate() === day
}

function isDateTime(text: string): boolean {
  const [date = '', time = ''] = text.toLowerCase().split('t')
  return isDate(date) && TIME.test(time)
}

function isIPv4(text: string): boolean {
  const parts = text.split('.')
  return parts.length === 4 && parts.every((part) => /^\d+$/.test(part) && Number(part) <= 255)
}

/** In a range, numbers may have leading zeros. */
function isIPv6(text: string, padded: boolean): boolean {
  if (!padded && /(^|:)[0-9a-f]{5}|[:.]0\d+\.|\.0\d/i.test(text)) return false
  const tail = text.slice(text.lastIndexOf(':') + 1)
  const halves = (isIPv4(tail) ? `${text.slice(0, -tail.length)}0:0` : text).split('::')
  const groups = halves.flatMap((half) => (half === '' ? [] : half.split(':')))
  const complete = halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8
  return complete && groups.every((group) => /^0*[0-9a-f]{1,4}$/i.test(group))
}

function isCidr(text: string): boolean {
  const [address = '', bits = '', ...rest] = text.split('/')
  const limit = isIPv4(address) ? 32 : isIPv6(address, true) ? 128 : -1
  return rest.length === 0 && /^\d+$/.test(bits) && Number(bits) <= limit
}

function isHostname(text: string): boolean {
  return byteLength(text) <= 255 && text.split('.').every((label) => byteLength(label) <= 63) && HOSTNAME.test(text)
}

/** An address may come after a name, in angle brackets, or before a comment. */
function isEmail(text: string): boolean {
  return ADDRESS.test(/^[^<]*<(.*)>$/.exec(text.trim())?.[1] ?? text.replace(/\([^()]*\)$/, '').trim())
}

/** Nanoseconds. Besides Go's durations, any text with counts of units passes: `3 days`. Throws a `GoError`. */
export function readDuration(text: string): bigint {
  if (accepts(parseDuration)(text)) return parseDuration(text)
  const terms = Array.from(text.toLowerCase().matchAll(/(?<!\d)(\d+)\s*([a-zµ]+)/g)).flatMap(([, count, word]) =>
    UNITS.filter(([unit]) => unit.test(word!)).map(([, size]) => parseInt(count!) * size),
  )
  if (terms.length === 0) throw new GoError(`unable to parse ${text} as duration`)
  return BigInt.asIntN(
    64,
    terms.reduce((sum, term) => sum + term),
  )
}

/** Whether the weighted sum of the digits, without spaces and dashes, is a multiple of `modulus`. */
function checksum(
  shape: RegExp,
  modulus: number,
  weigh: (digit: number, fromEnd: number) => number,
): (text: string) => boolean {
  return (text) => {
    const digits = text.replaceAll(/[\s-]/g, '')
    const weighted = digits
      .split('')
      .map((char, index) => weigh(char === 'X' ? 10 : Number(char), digits.length - 1 - index))
    return shape.test(digits) && weighted.reduce((sum, item) => sum + item, 0) % modulus === 0
  }
}

const isCard = checksum(CARD, 10, (digit, fromEnd) => (fromEnd % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0)))
const isIsbn10 = checksum(/^\d{9}[\dX]$/, 11, (digit, fromEnd) => digit * (fromEnd + 1))
const isIsbn13 = checksum(/^\d{13}$/, 10, (digit, fromEnd) => digit * (fromEnd % 2 === 0 ? 1 : 3))

function uuid(version: string, variant: string): RegExp {
  return new RegExp(`^[0-9a-f]{8}-?[0-9a-f]{4}-?${version}[0-9a-f]{3}-?${variant}[0-9a-f]{3}-?[0-9a-f]{12}$`, 'i')
}

/** By name without its dashes. */
const FORMATS = new Map<string, RegExp | ((text: string) => boolean)>([
  ['bsonobjectid', /^[0-9a-f]{24}$/i],
  ['byte', /^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=|[A-Za-z0-9+/]{4})$/],
  ['cidr', isCidr],
  ['creditcard', (text) => isCard(text.replaceAll(/\D/g, ''))],
  ['date', isDate],
  ['datetime', isDateTime],
  ['duration', accepts(readDuration)],
  ['email', isEmail],
  ['hexcolor', /^#?([0-9a-f]{3}){1,2}$/i],
  ['hostname', isHostname],
  ['ipv4', (text) => isIPv4(text) || (text.includes('.') && isIPv6(text, true))],
  ['ipv6', (text) => isIPv6(text, false)],
  ['isbn', (text) => isIsbn10(text) || isIsbn13(text)],
  ['isbn10', isIsbn10],
  ['isbn13', isIsbn13],
  [
    'mac',
    /^([0-9a-f]{2}([:-])([0-9a-f]{2}\2){4}(([0-9a-f]{2}\2){2}|([0-9a-f]{2}\2){14})?[0-9a-f]{2}|([0-9a-f]{4}\.){2,3}[0-9a-f]{4})$/i,
  ],
  ['password', () => true],
  ['rgbcolor', new RegExp(`^rgb\\(\\s*${BYTE}\\s*,\\s*${BYTE}\\s*,\\s*${BYTE}\\s*\\)$`)],
  ['ssn', /^\d{3}[- ]\d\d[- ]\d{4}$/],
  ['uri', accepts(checkRequestUri)],
  ['uuid', uuid('[0-9a-f]', '[0-9a-f]')],
  ['uuid3', uuid('3', '[0-9a-f]')],
  ['uuid4', uuid('4', '[89ab]')],
  ['uuid5', uuid('5', '[89ab]')],
])

export function checkOfFormat(format: string): ((text: string) => boolean) | undefined {
  const check = FORMATS.get(format.replaceAll('-', ''))
  return check instanceof RegExp ? (text) => check.test(text) : check
}
