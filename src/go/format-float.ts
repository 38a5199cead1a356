/** A non-negative decimal, 0.digits times ten to the power of `point`. Zero has no digits. */
interface Decimal {
  readonly digits: string
  readonly point: number
}

export type FloatFormat = 'b' | 'e' | 'E' | 'f' | 'g' | 'G' | 'x' | 'X'

/** Go's `strconv.FormatFloat` for a float64. A negative precision gives the fewest digits that identify the value. */
export function formatFloat(value: number, format: FloatFormat, precision = -1): string {
  if (Number.isNaN(value)) return 'NaN'
  if (!Number.isFinite(value)) return value > 0 ? '+Inf' : '-Inf'
  const text = formatMagnitude(Math.abs(value), format.toLowerCase(), precision)
  return (value < 0 || Object.is(value, -0) ? '-' : '') + (format < 'a' ? text.toUpperCase() : text)
}

function formatMagnitude(value: number, format: string, precision: number): string {
  if (format === 'x') return hexadecimal(value, precision)
  if (format === 'b') {
    const [mantissa, exponent] = binaryParts(value)
    return `${mantissa}p${signed(exponent, 1)}`
  }
  const shortest = precision < 0
  const decimal = shortest ? shortestDecimal(value) : exactDecimal(value)
  if (format === 'e') return shortest ? scientific(decimal) : scientific(round(decimal, precision + 1), precision)
  if (format === 'f') return shortest ? fixed(decimal) : fixed(round(decimal, decimal.point + precision), precision)
  const significant = shortest ? 6 : Math.max(precision, 1)
  const rounded = shortest ? decimal : round(decimal, significant)
  return rounded.digits !== '' && (rounded.point < -3 || rounded.point > significant)
    ? scientific(rounded)
    : fixed(rounded)
}

/** The mantissa and the power of two whose product is the value. */
function binaryParts(value: number): [bigint, number] {
  const bits = new BigUint64Array(Float64Array.of(value).buffer)[0]!
  const exponent = Number(bits >> 52n)
  return [BigInt.asUintN(52, bits) + (exponent > 0 ? 1n << 52n : 0n), Math.max(exponent, 1) - 1075]
}

function trimmed(digits: string, point: number): Decimal {
  let end = digits.length
  while (digits[end - 1] === '0') end--
  return { digits: digits.slice(0, end), point: end > 0 ? point : 0 }
}

function shortestDecimal(value: number): Decimal {
  const [mantissa = '', exponent] = value.toExponential().split('e')
  return trimmed(mantissa.replace('.', ''), Number(exponent) + 1)
}

function exactDecimal(value: number): Decimal {
  const [mantissa, exponent] = binaryParts(value)
  const digits = String(exponent >= 0 ? mantissa << BigInt(exponent) : mantissa * 5n ** BigInt(-exponent))
  return trimmed(digits, digits.length + Math.min(exponent, 0))
}

/** Keeps `count` digits, rounding a half to even. */
function round(decimal: Decimal, count: number): Decimal {
  const { digits, point } = decimal
  if (count >= digits.length) return decimal
  if (count < 0) return { digits: '', point: 0 }
  const kept = BigInt(digits.slice(0, count))
  const dropped = digits.slice(count)
  const rounded = String(dropped > '5' || (dropped === '5' && kept % 2n === 1n) ? kept + 1n : kept)
  return trimmed(rounded, point + rounded.length - count)
}

function signed(exponent: number, width: number): string {
  return (exponent < 0 ? '-' : '+') + String(Math.abs(exponent)).padStart(width, '0')
}

function withPoint(whole: string, fraction: string): string {
  return fraction === '' ? whole : `${whole}.${fraction}`
}

function scientific({ digits, point }: Decimal, places = 0): string {
  return `${withPoint(digits[0] ?? '0', digits.slice(1).padEnd(places, '0'))}e${signed(digits === '' ? 0 : point - 1, 2)}`
}

function fixed({ digits, point }: Decimal, places = 0): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, '0') : '0'
  const fraction = point > 0 ? digits.slice(point) : '0'.repeat(-point) + digits
  return withPoint(whole, fraction.padEnd(places, '0'))
}

function hexadecimal(value: number, precision: number): string {
  let [mantissa, exponent] = value === 0 ? [0n, -52] : binaryParts(value)
  for (; value !== 0 && mantissa < 1n << 52n; exponent--) mantissa <<= 1n
  if (precision >= 0 && precision < 13) {
    const unit = 1n << BigInt(52 - 4 * precision)
    mantissa = ((mantissa + unit / 2n - 1n + ((mantissa / unit) & 1n)) / unit) * unit
    if (mantissa === 1n << 53n) [mantissa, exponent] = [mantissa >> 1n, exponent + 1]
  }
  const digits = mantissa.toString(16)
  const fraction = digits.slice(1).replace(/0+$/, '').padEnd(precision, '0')
  return `0x${withPoint(digits[0]!, fraction)}p${signed(exponent + 52, 2)}`
}
