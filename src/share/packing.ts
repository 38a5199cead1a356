import { deflateSync, Inflate } from 'fflate'
import { encodeBase64, readBase64 } from '../go/base64.ts'

/** The most that a link may inflate to. */
export const MAX_LINK_BYTES = 4_000_000

/** Deflate grows a thousandfold at most, so a slice of this size overshoots the limit by little. */
const SLICE_BYTES = 256

export interface Unpacked {
  /** All of the text, or what came before the fault. */
  readonly text: string
  readonly fault: 'cut' | 'corrupt' | 'oversized' | undefined
}

/** Bytes as base64url of deflate-raw. */
export function pack(bytes: Uint8Array, dictionary: Uint8Array): string {
  const base64 = encodeBase64(deflateSync(bytes, { level: 9, dictionary }))
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')
}

/** The text in base64url of deflate-raw, as far as it can be read. It stops inflating at the limit. */
export function unpack(packed: string, dictionary?: Uint8Array): Unpacked {
  const digits = /^[\w+/-]*/.exec(packed)![0].replaceAll('-', '+').replaceAll('_', '/')
  const whole = digits.length % 4 === 1 ? digits.slice(0, -1) : digits
  const { bytes } = readBase64(whole.padEnd(Math.ceil(whole.length / 4) * 4, '='))
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true })
  let [text, size] = ['', 0]
  const inflater = new Inflate({ dictionary }, (chunk) => {
    size += chunk.length
    text += decoder.decode(chunk, { stream: true })
  })
  // fflate checks that the data is whole only when the last push holds some.
  const body = bytes.subarray(0, -1)
  try {
    for (let at = 0; at < body.length && size <= MAX_LINK_BYTES; at += SLICE_BYTES) {
      inflater.push(body.subarray(at, at + SLICE_BYTES))
    }
  } catch {
    return { text, fault: 'corrupt' }
  }
  if (size > MAX_LINK_BYTES) return { text, fault: 'oversized' }
  try {
    inflater.push(bytes.subarray(-1), true)
  } catch {
    return { text, fault: 'cut' }
  }
  return { text, fault: bytes.length === 0 ? 'cut' : undefined }
}
