import { goMessage } from '../../go/error.ts'
import { JsonSyntaxError, unmarshal } from '../../go/json-read.ts'
import { quote } from '../../go/strconv.ts'
import { networkAclProtocol } from '../plan/protocols.ts'
import { parseCidr } from './cidr.ts'

/** Gives the error for a value that is not in the format. */
type Format = (key: string, value: string) => string | undefined

function jsonFault(text: string, withOffset: boolean): string | undefined {
  try {
    unmarshal(text, 'any')
    return undefined
  } catch (error) {
    return goMessage(error) + (withOffset && error instanceof JsonSyntaxError ? `, at byte offset ${error.offset}` : '')
  }
}

function policyFault(text: string): string | undefined {
  const start = text.trimStart()[0]
  if (start === '{') return jsonFault(text, true)
  if (start === '[') return 'contains a JSON array, not a JSON object'
  if (start !== '"') return 'not a JSON object'
  const inner = jsonFault(text, false) === undefined ? (unmarshal(text, 'any') as string) : ''
  const hint = inner.endsWith('.json')
    ? ' (have you passed a JSON-encoded filename instead of the content of that file?)'
    : jsonFault(inner, false) === undefined
      ? ' (have you double-encoded your JSON data?)'
      : ''
  return `contains a JSON-encoded string, not a JSON-encoded object${hint}`
}

/** The parts of an ARN that have a shape, by position. */
const ARN_PARTS = [
  [1, 'partition', /^aws(-[a-z]+)*$/],
  [3, 'region', /^[a-z]{2,4}(-[a-z]+)+-\d{1,2}$/],
  [4, 'account ID', /^(aws|aws-managed|third-party|aws-marketplace|partner-managed|\d{12}|cw.{10})$/],
] as const

function arnFault(text: string): string | undefined {
  const parts = text.split(':')
  if (!text.startsWith('arn:')) return 'arn: invalid prefix'
  if (parts.length < 6) return 'arn: not enough sections'
  if (parts[1] === '') return 'missing partition value'
  const [, name, shape] = ARN_PARTS.find(([at, , pattern]) => parts[at] !== '' && !pattern.test(parts[at]!)) ?? []
  if (shape !== undefined) return `invalid ${name} value (expecting to match regular expression: ${shape.source})`
  return parts.slice(5).join(':') === '' ? 'missing resource value' : undefined
}

function network(version?: 4 | 6): Format {
  return (_key, value) => {
    const cidr = parseCidr(value)
    if (cidr === undefined) return `${quote(value)} is not a valid CIDR block: invalid CIDR address: ${value}`
    const lead = `${quote(value)} is not a valid ${version === undefined ? '' : `IPv${version} `}CIDR block`
    if (version !== undefined && cidr.version !== version) return lead
    return cidr.hasHostBits ? `${lead}; did you mean ${quote(cidr.network)}?` : undefined
  }
}

/** The providers' checks that a rule in the catalogue may name. */
export const FORMATS: Readonly<Record<string, Format>> = {
  wholeNumber: (_key, value) =>
    Number.isInteger(Number(value)) ? undefined : `Attribute must be a whole number, got ${value}`,
  json(key, value) {
    const fault = value === '' ? undefined : jsonFault(value, false)
    return fault && `"${key}" contains an invalid JSON: ${fault}`
  },
  iamPolicy(key, value) {
    if (value.trim() === '') return `"${key}" is an empty string, which is not a valid JSON value`
    const fault = policyFault(value)
    return fault && `"${key}" contains an invalid JSON policy: ${fault}`
  },
  arn(key, value) {
    const fault = value === '' ? undefined : arnFault(value)
    return fault && `"${key}" (${value}) is an invalid ARN: ${fault}`
  },
  network: network(),
  ipv4Network: network(4),
  ipv6Network: network(6),
  cidr: (key, value) =>
    parseCidr(value)
      ? undefined
      : `expected "${key}" to be a valid CIDR Value, got ${value}: invalid CIDR address: ${value}`,
  cidrNetwork(key, value) {
    const expected = parseCidr(value)?.network
    if (expected === value) return undefined
    return expected === undefined
      ? `expected ${key} to contain a valid Value, got: ${value} with err: invalid CIDR address: ${value}`
      : `expected ${key} to contain a valid network Value, expected ${expected}, got ${value}`
  },
  networkAclProtocol: (key, value) =>
    networkAclProtocol(value) === undefined ? `"${key}" : unsupported NACL protocol: ${value}` : undefined,
}
