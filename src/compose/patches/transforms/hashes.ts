import { sha1 } from '@noble/hashes/legacy.js'
import { sha256, sha512 } from '@noble/hashes/sha2.js'
import { adler32 } from '../../../go/adler32.ts'
import { toHex } from '../../../go/bytes.ts'

export const HASHES: Readonly<Record<string, (bytes: Uint8Array) => string>> = {
  ToSha1: (bytes) => toHex(sha1(bytes)),
  ToSha256: (bytes) => toHex(sha256(bytes)),
  ToSha512: (bytes) => toHex(sha512(bytes)),
  ToAdler32: (bytes) => String(adler32(bytes)),
}
