import { decodeBase64 } from '../base64.ts'
import { byteLength } from '../bytes.ts'
import { formatValue } from '../fmt/index.ts'
import { fail, fn, recovering, type Context, type Functions } from '../template/function.ts'
import { Struct, type Operand } from '../typed.ts'
import { own } from '../value.ts'
import { ALPHANUMERIC, chance, drawText } from './random.ts'

// Functions whose real result is new on every call and needs key generation or a network. Each gives text of the right
// shape that says it is a placeholder.

const MARK = 'PatchbayPlaceholder'
const KEY_LABELS = { '': 'RSA ', rsa: 'RSA ', dsa: 'DSA ', ecdsa: 'EC ', ed25519: '' }

function marked(length: number, context: Context): string {
  return MARK + drawText(chance(context, 'placeholder'), ALPHANUMERIC, length - MARK.length)
}

function pem(label: string, context: Context): string {
  return `-----BEGIN ${label}-----\n${marked(64, context)}\n-----END ${label}-----\n`
}

function pemLabel(text: string): string | undefined {
  return /^-----BEGIN (.{1,64})-----\r?$/m.exec(text)?.[1]
}

function checkedKey(key: string, context: string): string {
  const label = pemLabel(key) ?? fail(`${context}: no PEM data in input`)
  return label.endsWith('PRIVATE KEY') ? key : fail(`${context}: no private key data in PEM block of type ${label}`)
}

function certificate(cert: string, key: string): Struct {
  return new Struct('sprig.certificate', { Cert: cert, Key: key })
}

function issue(
  addresses: readonly Operand[],
  names: readonly Operand[],
  key: string | undefined,
  context: Context,
): Struct {
  const Key = key === undefined ? pem('RSA PRIVATE KEY', context) : checkedKey(key, 'parsing private key')
  context.budget.walk([addresses, names])
  for (const address of addresses) {
    const valid = typeof address === 'string' && /^(\d{1,3}(\.\d{1,3}){3}|[\da-f]{0,4}:[\da-f:.]+)$/i.test(address)
    if (!valid)
      fail(`error parsing ip: ${formatValue(address)}${typeof address === 'string' ? '' : ' is not a string'}`)
  }
  const odd = names.find((name) => typeof name !== 'string')
  if (odd !== undefined) fail(`error processing alternate dns name: ${formatValue(odd)} is not a string`)
  return certificate(pem('CERTIFICATE', context), Key)
}

function decoded(text: string, what: string): string {
  return recovering(
    () => decodeBase64(text),
    () => fail(`unable to decode base64 ${what}`),
  )
}

function bcrypt(password: string, context: Context): string {
  if (byteLength(password) <= 72) return `$2a$10$${marked(53, context)}`
  return 'failed to encrypt string with bcrypt: bcrypt: password length exceeds 72 bytes'
}

const SUBJECT = 'name string, addresses list, dnsNames list, days int'

export const placeholders: Functions = {
  genPrivateKey: fn('type string', (type, context) => {
    const label = own(KEY_LABELS, type)
    return label === undefined ? `Unknown type ${type}` : pem(`${label}PRIVATE KEY`, context)
  }),
  genCA: fn('name string, days int', (_name, _days, context) => issue([], [], undefined, context)),
  genCAWithKey: fn('name string, days int, key string', (_name, _days, key, context) => issue([], [], key, context)),
  genSelfSignedCert: fn(SUBJECT, (_name, addresses, names, _days, context) =>
    issue(addresses, names, undefined, context),
  ),
  genSelfSignedCertWithKey: fn(`${SUBJECT}, key string`, (_name, addresses, names, _days, key, context) =>
    issue(addresses, names, key, context),
  ),
  genSignedCert: fn(`${SUBJECT}, ca sprig.certificate`, (_name, addresses, names, _days, _ca, context) =>
    issue(addresses, names, undefined, context),
  ),
  genSignedCertWithKey: fn(
    `${SUBJECT}, ca sprig.certificate, key string`,
    (_name, addresses, names, _days, _ca, key, context) => issue(addresses, names, key, context),
  ),
  buildCustomCert: fn('base64Cert string, base64Key string', (base64Cert, base64Key) => {
    const [cert, key] = [decoded(base64Cert, 'certificate'), decoded(base64Key, 'private key')]
    if (pemLabel(cert) === undefined) fail('unable to decode certificate')
    return certificate(cert, checkedKey(key, 'error parsing private key'))
  }),
  bcrypt: fn('password string', bcrypt),
  htpasswd: fn('user string, password string', (user, password, context) =>
    user.includes(':') ? `invalid username: ${user}` : `${user}:${bcrypt(password, context)}`,
  ),
  // An address that is set aside for documentation.
  getHostByName: fn('host string', (_host, { vary }) => {
    vary('placeholder')
    return '192.0.2.1'
  }),
}
