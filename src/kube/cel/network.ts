import { accepts } from '../../go/accepts.ts'
import type { Functions } from '../../go/cel/library.ts'
import { Boxed, noSuchOverload } from '../../go/cel/values.ts'
import { GoError } from '../../go/error.ts'
import { canonicalIpv6 } from '../../go/ipv6.ts'
import { quote } from '../../go/strconv.ts'
import { within } from '../../go/within.ts'

/** An address or a range: the address's width in bits, its number, and the length of the prefix. */
type Range = Boxed<readonly [width: number, address: bigint, prefix: number]>

const NOTHING_ELIDED = 'the :: must expand to at least one field of zeros'

function ipv4Fault(text: string): string | undefined {
  const fields = text.split('.')
  let at = 0
  for (const [index, field] of fields.entries()) {
    const digits = /^\d*/.exec(field)![0]
    if (/^0\d/.test(digits)) return 'IPv4 field has octet with leading zero'
    if (Number(digits) > 255) return 'IPv4 field has value >255'
    if (digits !== field) return `unexpected character (at ${quote(text.slice(at + digits.length))})`
    if (field === '') {
      return `IPv4 field must have at least one digit (at ${quote(text.slice(Math.min(at, text.length - 1)))})`
    }
    if (index === 3 && fields.length > 4) return 'IPv4 address too long'
    at += field.length + 1
  }
  return fields.length < 4 ? 'IPv4 address too short' : undefined
}

/** Why an IPv6 address is refused. */
function ipv6Fault(text: string): string {
  let rest = text.replace(/^::/, '')
  let [fields, elided] = [0, rest !== text]
  const here = (fault: string): string => `${fault} (at ${quote(rest)})`
  while (fields < 8 && rest !== '') {
    const digits = /^[\da-f]*/i.exec(rest)![0]
    if (digits === '') return here('each colon-separated field must have at least one digit')
    if (digits.length > 4) return here('each group must have 4 or less digits')
    if (rest[digits.length] === '.') {
      if (!elided && fields !== 6) return here('embedded IPv4 address must replace the final 2 fields of the address')
      if (fields > 6) return here('too many hex fields to fit an embedded IPv4 at the end of the address')
      return ipv4Fault(rest) ?? NOTHING_ELIDED
    }
    fields++
    rest = rest.slice(digits.length)
    if (rest === ':') return here('colon must be followed by more characters')
    if (/^[^:]/.test(rest)) return here('unexpected character, want colon')
    rest = rest.slice(1)
    if (rest.startsWith(':') && elided) return here('multiple :: in address')
    if (rest.startsWith(':')) [rest, elided] = [rest.slice(1), true]
  }
  return rest !== '' ? here('trailing garbage after address') : elided ? NOTHING_ELIDED : 'address string too short'
}

function parseAddress(text: string): readonly [number, bigint] {
  const separator = /[.:]/.exec(text)?.[0]
  const canonical = separator === ':' ? canonicalIpv6(text) : undefined
  const fault =
    separator === '.'
      ? ipv4Fault(text)
      : separator === undefined
        ? 'unable to parse IP'
        : canonical === undefined
          ? ipv6Fault(text)
          : undefined
  if (fault !== undefined) throw new GoError(`ParseAddr(${quote(text)}): ${fault}`)
  if (canonical === undefined) return [32, text.split('.').reduce((sum, part) => sum * 256n + BigInt(part), 0n)]
  const [head = [], tail = []] = canonical.split('::').map((half) => half.split(':'))
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill(''), ...tail]
  return [128, BigInt(`0x${groups.map((group) => group.padStart(4, '0')).join('')}`)]
}

function refuseMapped([width, address]: readonly [number, bigint], text: string): void {
  if (width === 128 && address >> 32n === 0xffffn) {
    throw new GoError(`IPv4-mapped IPv6 address ${quote(text)} is not allowed`)
  }
}

function ip(text: string): Range {
  const [bare = '', zone] = text.includes(':') ? text.split('%') : [text]
  const parsed = within(`IP Address ${quote(text)} parse error during conversion from string`, () => parseAddress(bare))
  if (zone !== undefined) throw new GoError(`IP address ${quote(text)} with zone value is not allowed`)
  refuseMapped(parsed, text)
  return new Boxed('net.IP', [...parsed, parsed[0]])
}

function cidr(text: string): Range {
  const context = 'network address parse error during conversion from string'
  const slash = text.lastIndexOf('/')
  const range = within(`${context}: ${context}: netip.ParsePrefix(${quote(text)})`, () => {
    if (slash < 0) throw new GoError("no '/'")
    if (/:.*%/.test(text)) throw new GoError('IPv6 zones cannot be present in a prefix')
    const [parsed, bits] = [parseAddress(text.slice(0, slash)), text.slice(slash + 1)]
    if (!/^(?:0|[1-9]\d*)$/.test(bits)) throw new GoError(`bad bits after slash: ${quote(bits)}`)
    if (Number(bits) > parsed[0]) throw new GoError('prefix length out of range')
    return { parsed, prefix: Number(bits) }
  })
  within(context, () => refuseMapped(range.parsed, text))
  return new Boxed('net.CIDR', [...range.parsed, range.prefix])
}

function spell({ value: [width, address] }: Range): string {
  const hex = address.toString(16).padStart(width / 4, '0')
  if (width === 128) return canonicalIpv6(hex.match(/.{4}/g)!.join(':'))!
  return Array.from(hex.match(/../g)!, (byte) => parseInt(byte, 16)).join('.')
}

function contains({ value: [width, address, prefix] }: Range, { value: other }: Range): boolean {
  const shift = BigInt(width - prefix)
  return other[0] === width && other[2] >= prefix && other[1] >> shift === address >> shift
}

function masked({ value: [width, address, prefix] }: Range): Range {
  const shift = BigInt(width - prefix)
  return new Boxed('net.CIDR', [width, (address >> shift) << shift, prefix])
}

function inAny(ranges: string): (address: Range) => boolean {
  return (address) => ranges.split(' ').some((range) => contains(cidr(range), address))
}

const UNSPECIFIED = '0.0.0.0/32 ::/128'
const LOOPBACK = '127.0.0.0/8 ::1/128'
const LINK_LOCAL = '169.254.0.0/16 fe80::/10'
const isSpecial = inAny(`${UNSPECIFIED} ${LOOPBACK} ${LINK_LOCAL} 255.255.255.255/32 224.0.0.0/4 ff00::/8`)

/** Kubernetes' IP and CIDR libraries. */
export const NETWORKS: Functions = {
  'ip(string): net.IP': ip,
  'isIP(string): bool': accepts(ip),
  'ip::isCanonical(string): bool': (text: string) => spell(ip(text)) === text,
  'string(net.IP): string': spell,
  'net.IP.family(): int': ({ value: [width] }: Range) => (width === 32 ? 4n : 6n),
  'net.IP.isUnspecified(): bool': inAny(UNSPECIFIED),
  'net.IP.isLoopback(): bool': inAny(LOOPBACK),
  'net.IP.isLinkLocalUnicast(): bool': inAny(LINK_LOCAL),
  'net.IP.isLinkLocalMulticast(): bool': (address: Range) =>
    inAny('224.0.0.0/24')(address) || ((address.value[1] >> 112n) & 0xff0fn) === 0xff02n,
  'net.IP.isGlobalUnicast(): bool': (address: Range) => !isSpecial(address),
  'cidr(string): net.CIDR': cidr,
  'isCIDR(string): bool': accepts(cidr),
  'string(net.CIDR): string': (range: Range) => `${spell(range)}/${range.value[2]}`,
  'net.CIDR.containsIP(net.IP): bool': contains,
  'net.CIDR.containsIP(string): bool': (range: Range, text: string) =>
    accepts(ip)(text) ? contains(range, ip(text)) : noSuchOverload(),
  'net.CIDR.containsCIDR(net.CIDR): bool': contains,
  'net.CIDR.containsCIDR(string): bool': (range: Range, text: string) => contains(range, cidr(text)),
  'net.CIDR.ip(): net.IP': ({ value: [width, address] }: Range) => new Boxed('net.IP', [width, address, width]),
  'net.CIDR.masked(): net.CIDR': masked,
  'net.CIDR.prefixLength(): int': ({ value }: Range) => BigInt(value[2]),
}
