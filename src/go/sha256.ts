import { sha256 } from '@noble/hashes/sha2.js'
import { toBytes, toHex } from './bytes.ts'
import { boundedCache, cached } from './cached.ts'

const LONGEST_KEPT = 256
const MOST_KEPT = 4096

/** Names, UIDs and IDs are made from the same short texts in every round and after every edit. */
const digests = boundedCache<string, string>(MOST_KEPT)

function digest(text: string): string {
  return toHex(sha256(toBytes(text)))
}

export function sha256Hex(text: string): string {
  return text.length > LONGEST_KEPT ? digest(text) : cached(digests, text, digest)
}
