// The string formats that the API server checks in a custom resource. It ignores any other.

const DATE = /^(\d{4})-(\d\d)-(\d\d)$/
const TIME = /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[+-]\d\d:\d\d)$/
const DNS_LABEL = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/
const HOST_LABEL = /^[\p{L}\p{S}0-9]([-\p{L}\p{S}0-9]{0,61}[\p{L}\p{S}0-9])?$/u
const GO_DURATION = /^[-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h))+)$/
const WORDED_DURATION = /\d\s*((ns|us|µs|ms|s|m|h|hr|d|w|wk)(?![a-zµ])|nano|micro|milli|sec|min|hour|day|week)/i
const BYTE = '(0|[1-9]\\d?|1\\d\\d|2[0-4]\\d|25[0-5])'

function isDate(text: string): boolean {
  const [, year, month, day] = DATE.exec(text)?.map(Number) ?? []
  if (year === undefined || month === undefined || day === undefined) return false
  return month >= 1 && month <= 12 && new Date(Date.UTC(year, month - 1, day)).getUTCDate() === day
}

function isDateTime(text: string): boolean {
  const [date = '', time = ''] = text.toLowerCase().split('t')
  return isDate(date) && TIME.test(time)
}

function isIPv4(text: string): boolean {
  const parts = text.split('.')
  return parts.length === 4 && parts.every((part) => /^\d+$/.test(part) && Number(part) <= 255)
}

function isIPv6(text: string): boolean {
  const tail = text.slice(text.lastIndexOf(':') + 1)
  const halves = (isIPv4(tail) ? `${text.slice(0, -tail.length)}0:0` : text).split('::')
  const groups = halves.flatMap((half) => (half === '' ? [] : half.split(':')))
  const complete = halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8
  return complete && groups.every((group) => /^[0-9a-f]{1,4}$/i.test(group))
}

function isCidr(text: string): boolean {
  const [address = '', bits = '', ...rest] = text.split('/')
  const limit = isIPv4(address) ? 32 : isIPv6(address) ? 128 : -1
  return rest.length === 0 && /^\d+$/.test(bits) && Number(bits) <= limit
}

function isHostname(text: string): boolean {
  const labels = text.split('.')
  const endsWell = labels.length === 1 || /^\p{L}{2,63}$/u.test(labels.at(-1) ?? '')
  return text.length <= 255 && endsWell && labels.every((label) => HOST_LABEL.test(label))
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
  [
    'creditcard',
    checksum(/^\d{13,16}$/, 10, (digit, fromEnd) => (fromEnd % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0))),
  ],
  ['date', isDate],
  ['datetime', isDateTime],
  ['duration', (text) => GO_DURATION.test(text) || WORDED_DURATION.test(text)],
  ['email', (text) => /^[^\s@<>(),;:]+@[^\s@<>(),;:]+$/.test(/^[^<]*<(.*)>$/.exec(text)?.[1] ?? text.trim())],
  ['hexcolor', /^#?([0-9a-f]{3}){1,2}$/i],
  ['hostname', isHostname],
  ['ipv4', isIPv4],
  ['ipv6', isIPv6],
  ['isbn', (text) => isIsbn10(text) || isIsbn13(text)],
  ['isbn10', isIsbn10],
  ['isbn13', isIsbn13],
  ['k8slongname', (text) => text.length <= 253 && text.split('.').every((label) => DNS_LABEL.test(label))],
  ['k8sshortname', (text) => text.length <= 63 && DNS_LABEL.test(text)],
  [
    'mac',
    /^([0-9a-f]{2}([:-])([0-9a-f]{2}\2){4}(([0-9a-f]{2}\2){2}|([0-9a-f]{2}\2){14})?[0-9a-f]{2}|([0-9a-f]{4}\.){2,3}[0-9a-f]{4})$/i,
  ],
  ['rgbcolor', new RegExp(`^rgb\\(\\s*${BYTE}\\s*,\\s*${BYTE}\\s*,\\s*${BYTE}\\s*\\)$`)],
  ['ssn', /^\d{3}[- ]\d\d[- ]\d{4}$/],
  ['uri', /^(\*$|\/|[a-z][a-z0-9+.-]*:(?!\/\/[^/?#]*\s))/i],
  ['uuid', uuid('[0-9a-f]', '[0-9a-f]')],
  ['uuid3', uuid('3', '[0-9a-f]')],
  ['uuid4', uuid('4', '[89ab]')],
  ['uuid5', uuid('5', '[89ab]')],
])

export function hasFormat(format: string, text: string): boolean {
  const check = FORMATS.get(format.replaceAll('-', ''))
  return check instanceof RegExp ? check.test(text) : (check?.(text) ?? true)
}
