import { byteText, fromBytes, toBytes } from './bytes.ts'
import { GoError } from './error.ts'

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'
const PAD = 0x3d

/** Go's `base64.StdEncoding.EncodeToString`. */
export function encodeBase64(data: string | Uint8Array): string {
  let binary = ''
  for (const byte of typeof data === 'string' ? toBytes(data) : data) binary += String.fromCharCode(byte)
  return btoa(binary)
}

/** Go's `base64.StdEncoding.DecodeString`: padding is required and line breaks are skipped. Throws a `GoError`. */
export function decodeBase64(text: string): string {
  return fromBytes(decodeBase64Bytes(text))
}

export function decodeBase64Bytes(text: string): Uint8Array {
  const { bytes, illegalAt } = readBase64(text)
  if (illegalAt !== undefined) throw new GoError(`illegal base64 data at input byte ${illegalAt}`)
  return bytes
}

/** The bytes up to the first fault, which is what Go gives a caller that ignores the error. */
export function readBase64(text: string): { readonly bytes: Uint8Array; readonly illegalAt?: number | undefined } {
  const input = toBytes(text)
  const output: number[] = []
  let group: number[] = []
  function afterBreaks(from: number): number {
    while (input[from] === 0x0a || input[from] === 0x0d) from++
    return from
  }
  function flush(): void {
    const bits = [0, 1, 2, 3].reduce((sum, index) => (sum << 6) | (group[index] ?? 0), 0)
    output.push(...[bits >> 16, (bits >> 8) & 0xff, bits & 0xff].slice(0, group.length - 1))
    group = []
  }
  function readPadding(at: number): number | undefined {
    if (group.length < 2) return at
    let next = afterBreaks(at + 1)
    if (group.length === 2) {
      if (next === input.length) return next
      if (input[next] !== PAD) return next - 1
      next = afterBreaks(next + 1)
    }
    flush()
    return next < input.length ? next : undefined
  }
  function read(): number | undefined {
    for (let at = afterBreaks(0); at < input.length; at = afterBreaks(at + 1)) {
      if (input[at] === PAD) return readPadding(at)
      const digit = ALPHABET.indexOf(byteText(input[at]!))
      if (digit < 0) return at
      if (group.push(digit) === 4) flush()
    }
    return group.length > 0 ? input.length - group.length : undefined
  }
  const illegalAt = read()
  return { bytes: Uint8Array.from(output), illegalAt }
}
