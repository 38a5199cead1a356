import { cbc } from '@noble/ciphers/aes.js'
import { sha1 } from '@noble/hashes/legacy.js'
import { sha256, sha512 } from '@noble/hashes/sha2.js'
import { concatBytes } from '@noble/hashes/utils.js'
import { adler32 } from '../adler32.ts'
import { decodeBase64Bytes, encodeBase64 } from '../base64.ts'
import { fromBytes, toBytes, toHex } from '../bytes.ts'
import { fail, fn, type Context, type Functions, type TemplateFunction } from '../template/function.ts'
import { derivePassword } from './master-password.ts'
import { chance, drawBytes } from './random.ts'

const BLOCK = 16

function digest(hash: (bytes: Uint8Array) => Uint8Array): TemplateFunction {
  return fn('text string', (text, { budget }) => {
    budget.spend(30 + text.length / 8)
    return toHex(hash(toBytes(text)))
  })
}

/** The key is the password, cut or filled with zeros to 32 bytes. */
function keyOf(password: string): Uint8Array {
  return concatBytes(toBytes(password), new Uint8Array(32)).slice(0, 32)
}

function encrypt(password: string, text: string, context: Context): string {
  if (text === '') return ''
  context.budget.spend(50 + text.length / 4)
  const vector = drawBytes(chance(context), BLOCK)
  return encodeBase64(concatBytes(vector, cbc(keyOf(password), vector).encrypt(toBytes(text))))
}

/** Sprig trusts the last byte as the padding's length, so a wrong password gives garbage or a panic. */
function decrypt(password: string, encoded: string, { budget }: Context): string {
  if (encoded === '') return ''
  budget.spend(50 + encoded.length / 4)
  const bytes = decodeBase64Bytes(encoded)
  const outOfRange = (bounds: string): never => fail(`runtime error: slice bounds out of range ${bounds}`)
  if (bytes.length < BLOCK) outOfRange(`[:${BLOCK}] with capacity ${Math.floor(encoded.length / 4) * 3}`)
  if (bytes.length % BLOCK !== 0) fail('crypto/cipher: input not full blocks')
  const plain = cbc(keyOf(password), bytes.slice(0, BLOCK), { disablePadding: true }).decrypt(bytes.slice(BLOCK))
  const length = plain.length - (plain.at(-1) ?? fail('runtime error: index out of range [-1]'))
  return length < 0 ? outOfRange(`[:${length}]`) : fromBytes(plain.subarray(0, length))
}

export const cryptography: Functions = {
  sha1sum: digest(sha1),
  sha256sum: digest(sha256),
  sha512sum: digest(sha512),
  adler32sum: fn('text string', (text) => String(adler32(toBytes(text)))),
  encryptAES: fn('password string, text string', encrypt),
  decryptAES: fn('password string, encrypted string', decrypt),
  derivePassword: fn('counter uint32, type string, password string, user string, site string', derivePassword),
}
