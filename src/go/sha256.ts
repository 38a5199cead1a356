import { sha256 } from '@noble/hashes/sha2.js'
import { toBytes, toHex } from './bytes.ts'

export function sha256Hex(text: string): string {
  return toHex(sha256(toBytes(text)))
}
