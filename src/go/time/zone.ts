/** What a clock in some place shows at one instant. */
export interface Offset {
  /** Such as `CET`. It is empty for a bare offset. */
  readonly name: string
  /** Seconds east of UTC. */
  readonly seconds: number
}

export type Zone = (unixSeconds: number) => Offset

export function fixedZone(name: string, seconds: number): Zone {
  return () => ({ name, seconds })
}

/** Also the local zone: a function's container has no other. */
export const UTC = fixedZone('UTC', 0)

/** `Intl` gives a zone's abbreviation only in a locale that uses it. */
const LOCALES_BY_AREA: readonly (readonly [RegExp, string])[] = [
  [/^(Europe|Atlantic|CET|EET|WET)/, 'en-GB'],
  [/^Australia/, 'en-AU'],
  [/Auckland/, 'en-NZ'],
  [/Kolkata|Calcutta/, 'en-IN'],
  [/Tokyo|Japan/, 'ja-JP'],
  [/Hong_Kong/, 'en-HK'],
  [/^Africa/, 'en-ZA'],
]

/** A zone of the IANA database, which comes from `Intl`. Undefined for an unknown name. */
export function loadZone(name: string): Zone | undefined {
  if (name === '' || name === 'UTC' || name === 'Local') return UTC
  // Go looks for a file, so the name's case matters.
  if (!/^[A-Z][^/]*(\/[A-Z][^/]*)*$/.test(name)) return undefined
  const locale = LOCALES_BY_AREA.find(([area]) => area.test(name))?.[1] ?? 'en-US'
  try {
    const offsets = new Intl.DateTimeFormat('en-US', { timeZone: name, timeZoneName: 'longOffset' })
    const names = new Intl.DateTimeFormat(locale, { timeZone: name, timeZoneName: 'short' })
    return (unixSeconds) => offsetFrom(zoneName(offsets, unixSeconds), zoneName(names, unixSeconds))
  } catch (error) {
    if (error instanceof RangeError) return undefined
    throw error
  }
}

function zoneName(format: Intl.DateTimeFormat, unixSeconds: number): string {
  const instant = Math.min(Math.max(unixSeconds, -8e12), 8e12) * 1000
  return format.formatToParts(instant).find(({ type }) => type === 'timeZoneName')!.value
}

function offsetFrom(long: string, short: string): Offset {
  const [, sign = '+', hours = '00', minutes = '00', seconds = '00'] = /([+-])(\d+):(\d+)(?::(\d+))?/.exec(long) ?? []
  return {
    name: /^[A-Z]+$/.test(short) ? short : sign + hours + (minutes === '00' ? '' : minutes),
    seconds: (sign === '-' ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)),
  }
}
