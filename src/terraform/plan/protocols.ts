import { own } from '../../go/value.ts'

/** IANA's numbers for the protocols that people write by name. */
const NUMBERS: Readonly<Record<string, string>> = {
  all: '-1',
  icmp: '1',
  igmp: '2',
  tcp: '6',
  egp: '8',
  igp: '9',
  udp: '17',
  ipv6: '41',
  rsvp: '46',
  gre: '47',
  esp: '50',
  ah: '51',
  'ipv6-icmp': '58',
  icmpv6: '58',
  eigrp: '88',
  ospf: '89',
  pim: '103',
  vrrp: '112',
  l2tp: '115',
  sctp: '132',
}

const NAMED_IN_SECURITY_GROUPS = ['icmp', 'tcp', 'udp', 'icmpv6']

/** A security group keeps `-1`, four names in lower case, and every other protocol as it was written. */
export function securityGroupProtocol(text: string): string {
  const protocol = text.toLowerCase()
  if (protocol === 'all') return '-1'
  return NAMED_IN_SECURITY_GROUPS.find((name) => NUMBERS[name] === protocol) ?? protocol
}

/** The number that a network ACL keeps, or undefined for a name that it does not know. Case matters. */
export function networkAclProtocol(text: string): string | undefined {
  return /^[+-]?\d+$/.test(text) ? String(Number(text)) : own(NUMBERS, text)
}
