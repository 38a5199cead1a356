import { byteText, toBytes } from './bytes.ts'
import { GoError } from './error.ts'
import { MAX_INT64 } from './numbers.ts'
import { readInteger } from './strconv.ts'
import { own } from './value.ts'

// A duration is a count of nanoseconds.

export const SECOND = 1_000_000_000n
export const MINUTE = 60n * SECOND
export const HOUR = 60n * MINUTE

const UNITS = { ns: 1n, us: 1000n, µs: 1000n, μs: 1000n, ms: 1_000_000n, s: SECOND, m: MINUTE, h: HOUR }

/** How Go's `time` package quotes text in its errors: by bytes. */
export function quoteBytes(text: string): string {
  const parts = Array.from(toBytes(text), (byte) =>
    byte < 0x20 || byte > 0x7f ? `\\x${byte.toString(16).padStart(2, '0')}` : byteText(byte).replace(/["\\]/, '\\$&'),
  )
  return `"${parts.join('')}"`
}

/** Go's `time.ParseDuration`. Throws a `GoError`. */
export function parseDuration(text: string): bigint {
  function fail(problem: string): never {
    throw new GoError(`time: ${problem} ${quoteBytes(text)}`)
  }
  const unsigned = text.replace(/^[+-]/, '')
  if (unsigned === '0') return 0n
  if (unsigned === '') fail('invalid duration')
  let total = 0n
  for (const [, whole = '', fraction = '', name = ''] of unsigned.matchAll(/(?!$)(\d*)(?:\.(\d*))?([^\d.]*)/g)) {
    if (whole === '' && fraction === '') fail('invalid duration')
    if (name === '') fail('missing unit in duration')
    const unit = own(UNITS, name) ?? fail(`unknown unit ${quoteBytes(name)} in duration`)
    const digits = fraction.slice(0, 18)
    total +=
      (readInteger(whole) ?? 0n) * unit + BigInt(Math.trunc(Number(digits) * (Number(unit) / 10 ** digits.length)))
    if (total > MAX_INT64 + (text[0] === '-' ? 1n : 0n)) fail('invalid duration')
  }
  return text[0] === '-' ? -total : total
}

function inUnits(duration: bigint, unit: bigint): string {
  const fraction = String(unit + (duration % unit))
    .slice(1)
    .replace(/0+$/, '')
  return fraction === '' ? String(duration / unit) : `${duration / unit}.${fraction}`
}

/** Go's `Duration.String`: `1h30m0s`, `1.5ms`. */
export function formatDuration(duration: bigint): string {
  if (duration < 0n) return `-${formatDuration(-duration)}`
  if (duration === 0n) return '0s'
  if (duration < SECOND) {
    const name = duration < UNITS.us ? 'ns' : duration < UNITS.ms ? 'µs' : 'ms'
    return inUnits(duration, UNITS[name]) + name
  }
  const hours = duration >= HOUR ? `${duration / HOUR}h` : ''
  const minutes = duration >= MINUTE ? `${(duration % HOUR) / MINUTE}m` : ''
  return `${hours}${minutes}${inUnits(duration % MINUTE, SECOND)}s`
}
