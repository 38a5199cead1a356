import type { Bounds, ValueRule } from '../../../src/catalog/value-check.ts'
import { unquote } from '../../../src/go/strconv.ts'

const QUOTED = /"(?:[^"\\]|\\.)*"/g

const bound = (text: string | undefined): number | null => (text === undefined ? null : Number(text))
const bounds = (least: string | undefined, most?: string): Bounds => [bound(least), bound(most)]

type Reader = (parts: readonly (string | undefined)[], says: string) => ValueRule

const format =
  (name: string): Reader =>
  (_parts, says) => ({ format: name, ...(says.includes('{name}') && { bare: true }) })

const quotedPattern: Reader = ([quoted], says) => ({ pattern: unquote(quoted!), says })

/** For words that describe a pattern without quoting it. */
const stating =
  (pattern: string): Reader =>
  (_parts, says) => ({ pattern, says })

/** The words of the plugin SDK's own validators, and of a few that the AWS provider uses throughout. */
const READERS: readonly (readonly [RegExp, Reader])[] = [
  [
    /^expected \S+ to be one of \[(".*")\], got \{value\}$/,
    ([list], says) => ({ oneOf: list!.match(QUOTED)!.map((each) => unquote(each)), says }),
  ],
  [/^expected \S+ to be one of \[([-\d ]+)\], got \{value\}$/, ([list], says) => ({ oneOf: list!.split(' '), says })],
  [/^expected \S+ to be an empty string: got \{value\}$/, (_, says) => ({ oneOf: [''], says })],
  [
    /^expected \S+ to be in the range \((\S+) - (\S+)\), got \{value\}$/,
    ([a, b], says) => ({ range: bounds(a, b), says }),
  ],
  [/^expected \S+ to be at least \((\S+)\), got \{value\}$/, ([a], says) => ({ range: bounds(a), says })],
  [/^expected \S+ to be at most \((\S+)\), got \{value\}$/, ([b], says) => ({ range: bounds(undefined, b), says })],
  [/^expected \S+ to be a valid port number, got: \{value\}$/, (_, says) => ({ range: [1, 65535], says })],
  [/^expected \S+ to be a valid port number or 0, got: \{value\}$/, (_, says) => ({ range: [0, 65535], says })],
  [
    /^expected length of \S+ to be in the range \((\d+) - (\d+)\), got \{value\}$/,
    ([a, b], says) => ({ length: bounds(a, b), says }),
  ],
  [
    /^\S+ cannot be longer than (\d+) characters(?:: "\{value\}")?$/,
    ([b], says) => ({ length: bounds(undefined, b), says }),
  ],
  [/^expected value of \S+ to match regular expression (".*"), got \{value\}$/, quotedPattern],
  [/^Attribute must be a whole number/, format('wholeNumber')],
  [/^\S+ contains an invalid JSON: /, format('json')],
  [/^\S+ contains an invalid JSON policy: /, format('iamPolicy')],
  [/^\S+ \(\{value\}\) is an invalid ARN: arn: invalid prefix$/, format('arn')],
  [/^"\{value\}" is not a valid CIDR block; did you mean/, format('network')],
  [/^"\{value\}" is not a valid IPv4 CIDR block; did you mean/, format('ipv4Network')],
  [/^"\{value\}" is not a valid IPv6 CIDR block$/, format('ipv6Network')],
  [/^expected \S+ to contain a valid Value, got: \{value\} with err: invalid CIDR/, format('cidrNetwork')],
  [/^\S+ : unsupported NACL protocol/, format('networkAclProtocol')],
  [/^\S+ doesn't comply with restrictions \((".*")\): "\{value\}"$/, quotedPattern],
  [/^\S+ doesn't look like AWS Account ID \(exactly 12 digits\)/, stating('^\\d{12}$')],
  [/^first character of .* must be a letter$/, stating('^[A-Za-z]')],
  [/^only lowercase alphanumeric characters and hyphens allowed in /, stating('^[0-9a-z-]*$')],
  [/^only alphanumeric characters and hyphens allowed in /, stating('^[0-9A-Za-z-]*$')],
  [/^\S+ isn't a valid log group name/, stating('^[0-9A-Za-z_./#-]+$')],
  // Other words of this form misquote their pattern.
  [/^invalid value for \S+ \(must match \[\\w\+=,\.@-\]\)$/, stating('^[\\w+=,.@-]*$')],
  [/^expected \S+ to be a valid CIDR Value, got \{value\}/, format('cidr')],
]

/** The rule that an error states, given with its key and value left open. Undefined for words that we don't know. */
export function ruleIn(says: string): ValueRule | undefined {
  for (const [pattern, read] of READERS) {
    const match = pattern.exec(says)
    if (match !== null) return read(match.slice(1), says)
  }
  return undefined
}
