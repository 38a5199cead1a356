import { canonicalIpv6 } from '../../go/ipv6.ts'

/** What Go's `net.ParseCIDR` tells of a block. */
export interface Cidr {
  readonly version: 4 | 6
  readonly bits: number
  /** The block with its host bits cleared, as Go prints it. */
  readonly network: string
  readonly hasHostBits: boolean
}

const OCTET = '(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)'
const IPV4 = new RegExp(`^${OCTET}(\\.${OCTET}){3}$`)

function ipv6Groups(address: string): number[] | undefined {
  const [head, tail = []] =
    canonicalIpv6(address)
      ?.split('::')
      .map((half) => half.match(/\w+/g) ?? []) ?? []
  if (head === undefined) return undefined
  return [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail].map((group) =>
    parseInt(group, 16),
  )
}

export function parseCidr(text: string): Cidr | undefined {
  const [, address = '', length] = /^([^/]*)\/(\d+)$/.exec(text) ?? []
  const isV4 = IPV4.test(address)
  const [groups, width, bits] = [
    isV4 ? address.split('.').map(Number) : ipv6Groups(address),
    isV4 ? 8 : 16,
    Number(length),
  ]
  if (groups === undefined || bits > groups.length * width) return undefined
  const masked = groups.map((group, index) => {
    const hostBits = Math.min(width, Math.max(0, (index + 1) * width - bits))
    return (group >> hostBits) << hostBits
  })
  const start = isV4 ? masked.join('.') : canonicalIpv6(masked.map((group) => group.toString(16)).join(':'))
  const hasHostBits = masked.some((group, index) => group !== groups[index])
  return { version: isV4 ? 4 : 6, bits, network: `${start}/${bits}`, hasHostBits }
}
