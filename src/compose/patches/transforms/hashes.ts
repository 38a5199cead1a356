import { sha1 } from '@noble/hashes/legacy.js'
import { sha256, sha512 } from '@noble/hashes/sha2.js'
import { toHex } from '../../../go/bytes.ts'

const ADLER_MODULUS = 65521

function adler32(bytes: Uint8Array): number {
  let [low, high] = [1, 0]
  for (const byte of bytes) {
    low = (low + byte) % ADLER_MODULUS
    high = (high + low) % ADLER_MODULUS
  }
  return high * 2 ** 16 + low
}

export const HASHES: Readonly<Record<string, (bytes: Uint8Array) => string>> = {
  ToSha1: (bytes) => toHex(sha1(bytes)),
  ToSha256: (bytes) => toHex(sha256(bytes)),
  ToSha512: (bytes) => toHex(sha512(bytes)),
  ToAdler32: (bytes) => String(adler32(bytes)),
}
