// A Go string is any sequence of bytes. In a JavaScript string, a byte that is not part of valid UTF-8 is held as the
// lone surrogate U+DC00 + byte, so binary text survives a round trip.

const STRAY_BASE = 0xdc00
const STRAY_BYTES = /([\udc80-\udcff])/u
const encoder = new TextEncoder()
const decoder = new TextDecoder('utf-8', { ignoreBOM: true })

export function isAscii(text: string): boolean {
  return !/[\u0080-\uffff]/.test(text)
}

/** The byte that a code point stands for, when it stands for one that is not UTF-8. */
export function strayByte(codePoint: number): number | undefined {
  return codePoint >= 0xdc80 && codePoint <= 0xdcff ? codePoint - STRAY_BASE : undefined
}

/** One byte as text. */
export function byteText(byte: number): string {
  return String.fromCharCode(byte < 0x80 ? byte : STRAY_BASE + byte)
}

export function toBytes(text: string): Uint8Array {
  if (!STRAY_BYTES.test(text)) return encoder.encode(text)
  const bytes = new Uint8Array(byteLength(text))
  let end = 0
  text.split(STRAY_BYTES).forEach((part, index) => {
    if (index % 2 === 1) bytes[end++] = part.charCodeAt(0) - STRAY_BASE
    else if (part !== '') end += encoder.encodeInto(part, bytes.subarray(end)).written
  })
  return bytes
}

export function fromBytes(bytes: Uint8Array): string {
  const decoded = decoder.decode(bytes)
  if (!decoded.includes('\ufffd')) return decoded
  let text = ''
  let start = 0
  for (let at = 0; at < bytes.length;) {
    const size = sequenceLength(bytes, at)
    if (size > 0) at += size
    else {
      if (at > start) text += decoder.decode(bytes.subarray(start, at))
      text += byteText(bytes[at++]!)
      start = at
    }
  }
  return text + decoder.decode(bytes.subarray(start))
}

/** The length of the valid UTF-8 sequence that starts at an offset, or 0. */
function sequenceLength(bytes: Uint8Array, at: number): number {
  const first = bytes[at]!
  if (first < 0x80) return 1
  if (first < 0xc2 || first > 0xf4) return 0
  const size = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4
  const low = first === 0xe0 ? 0xa0 : first === 0xf0 ? 0x90 : 0x80
  const high = first === 0xed ? 0x9f : first === 0xf4 ? 0x8f : 0xbf
  for (let next = 1; next < size; next++) {
    const byte = bytes[at + next] ?? 0
    if (byte < (next === 1 ? low : 0x80) || byte > (next === 1 ? high : 0xbf)) return 0
  }
  return size
}

/** Go's `len(text)`. */
export function byteLength(text: string): number {
  if (isAscii(text)) return text.length
  let length = 0
  for (const char of text) {
    const code = char.codePointAt(0)!
    length += code < 0x80 || strayByte(code) !== undefined ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4
  }
  return length
}

/** Go's `text[start:end]`, for offsets that are in range. */
export function sliceBytes(text: string, start: number, end?: number): string {
  return isAscii(text) ? text.slice(start, end) : fromBytes(toBytes(text).subarray(start, end))
}

/** The text as JSON and rune loops see it: each byte that is not UTF-8 becomes U+FFFD. */
export function validUtf8(text: string): string {
  return text.replace(/\p{Cs}/gu, '\ufffd')
}

/** Go's `[]rune(text)`, each as a string. */
export function runes(text: string): string[] {
  return Array.from(validUtf8(text))
}

/** Go's order of strings, by UTF-8 bytes. JavaScript's own order puts emoji before U+E000. */
export function compareStrings(a: string, b: string): number {
  const shared = Math.min(a.length, b.length)
  let at = 0
  while (at < shared && a.charCodeAt(at) === b.charCodeAt(at)) at++
  return at === shared ? a.length - b.length : a.codePointAt(at)! - b.codePointAt(at)!
}

export function sortedKeys(map: object): string[] {
  return Object.keys(map).sort(compareStrings)
}

export function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')
}
