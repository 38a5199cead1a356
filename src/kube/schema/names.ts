import { byteLength } from '../../go/bytes.ts'

// The syntax of names, keys and labels, with Kubernetes' words for each fault.

/** Which names a kind takes. */
export type NameRule = 'subdomain' | 'label' | 'service' | 'segment'

interface Syntax {
  readonly limit: number
  readonly pattern: RegExp
  readonly error: string
}

function syntax(limit: number, source: string, rule: string, ...examples: string[]): Syntax {
  const listed = examples.map((example) => `'${example}', `).join(' or ')
  return {
    limit,
    pattern: new RegExp(`^(?:${source})$`),
    error: `${rule} (e.g. ${listed}regex used for validation is '${source}')`,
  }
}

const DNS_LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?'
const QUALIFIED = '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]'
const LOWER = 'must consist of lower case alphanumeric characters'
const ENDS = 'and must start and end with an alphanumeric character'
const MIXED = `consist of alphanumeric characters, '-', '_' or '.', ${ENDS}`
const STARTS = 'start with an alphabetic character, and end with an alphanumeric character'

const NAMES = {
  subdomain: syntax(
    253,
    `${DNS_LABEL}(\\.${DNS_LABEL})*`,
    `a lowercase RFC 1123 subdomain ${LOWER}, '-' or '.', ${ENDS}`,
    'example.com',
  ),
  label: syntax(63, DNS_LABEL, `a lowercase RFC 1123 label ${LOWER} or '-', ${ENDS}`, 'my-name', '123-abc'),
  service: syntax(
    63,
    '[a-z]([-a-z0-9]*[a-z0-9])?',
    `a DNS-1035 label ${LOWER} or '-', ${STARTS}`,
    'my-name',
    'abc-123',
  ),
}
const NAME_PART = syntax(63, QUALIFIED, `must ${MIXED}`, 'MyName', 'my.name', '123-abc')
const LABEL_VALUE = syntax(
  63,
  `(${QUALIFIED})?`,
  `a valid label must be an empty string or ${MIXED}`,
  'MyValue',
  'my_value',
  '12345',
)
const CONFIG_KEY = syntax(
  253,
  '[-._a-zA-Z0-9]+',
  "a valid config key must consist of alphanumeric characters, '-', '_' or '.'",
  'key.name',
  'KEY_NAME',
  'key-name',
)

function faults(text: string, { limit, pattern, error }: Syntax): string[] {
  const length = byteLength(text) > limit ? [`must be no more than ${limit} characters`] : []
  return pattern.test(text) ? length : [...length, error]
}

/** What is wrong with a name, in Kubernetes' words. */
export function nameFaults(name: string, rule: NameRule): string[] {
  if (rule === 'label' && name.includes('.') && NAMES.subdomain.pattern.test(name))
    return faults(name, { ...NAMES.label, error: 'must not contain dots' })
  if (rule !== 'segment') return faults(name, NAMES[rule])
  if (name === '.' || name === '..') return [`may not be '${name}'`]
  return ['/', '%'].filter((char) => name.includes(char)).map((char) => `may not contain '${char}'`)
}

export function labelValueFaults(value: string): string[] {
  return faults(value, LABEL_VALUE)
}

/** For a key of a ConfigMap or a Secret. */
export function configKeyFaults(key: string): string[] {
  const upwards =
    key === '.' || key === '..' ? [`must not be '${key}'`] : key.startsWith('..') ? ["must not start with '..'"] : []
  return [...faults(key, CONFIG_KEY), ...upwards]
}

/** For a qualified name, such as a label's key. */
export function keyFaults(key: string): string[] {
  const parts = key.split('/')
  if (parts.length > 2) {
    return [
      `a qualified name ${NAME_PART.error} with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')`,
    ]
  }
  const [name = '', prefix] = parts.toReversed()
  const inPrefix = prefix === undefined ? [] : prefix === '' ? ['must be non-empty'] : faults(prefix, NAMES.subdomain)
  const inName = [...(name === '' ? ['must be non-empty'] : []), ...faults(name, NAME_PART)]
  return [...inPrefix.map((fault) => `prefix part ${fault}`), ...inName.map((fault) => `name part ${fault}`)]
}
