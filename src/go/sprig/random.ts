import { sha256 } from '@noble/hashes/sha2.js'
import { encodeBase64 } from '../base64.ts'
import { runes, toBytes, toHex } from '../bytes.ts'
import { fail, fn, type Context, type Functions, type TemplateFunction, type Variation } from '../template/function.ts'
import { int } from '../template/values.ts'

/** Gives a whole number from 0 up to, but not including, a bound. */
export type Draw = (bound: number) => number

/** The numbers that stand for chance in one call: a xorshift sequence, fixed by the call's seed. */
export function chance({ seed, vary, budget }: Context, kind: Variation = 'random'): Draw {
  vary(kind)
  budget.spend(30)
  const state = new DataView(sha256(toBytes(seed())).buffer)
  let [x, y, z, w] = [state.getInt32(0), state.getInt32(4), state.getInt32(8), state.getInt32(12)]
  return (bound) => {
    const t = x ^ (x << 11)
    ;[x, y, z, w] = [y, z, w, w ^ (w >>> 19) ^ t ^ (t >>> 8)]
    return Math.floor(((w >>> 0) / 2 ** 32) * bound)
  }
}

export function drawBytes(draw: Draw, length: number): Uint8Array {
  return Uint8Array.from({ length }, () => draw(256))
}

export function drawText(draw: Draw, alphabet: string, length: number): string {
  return Array.from({ length }, () => alphabet[draw(alphabet.length)]).join('')
}

export function drawIndex(count: number, context: Context): number {
  return count > 0 ? chance(context)(count) : fail('invalid argument to Intn')
}

const ASCII = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index)).join('')
export const ALPHANUMERIC = ASCII.replace(/[^\da-z]/gi, '')

function randomText(alphabet: string): TemplateFunction {
  return fn('count int', (count, context) => {
    context.budget.spend(Math.max(count, 0))
    return count > 0 ? drawText(chance(context), alphabet, count) : ''
  })
}

function uuid(context: Context): string {
  const bytes = drawBytes(chance(context), 16)
  bytes[6] = 0x40 | (bytes[6]! & 0x0f)
  bytes[8] = 0x80 | (bytes[8]! & 0x3f)
  return toHex(bytes).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
}

function shuffle(text: string, context: Context): string {
  context.budget.spend(text.length)
  const [chars, draw] = [runes(text), chance(context)]
  for (let last = chars.length - 1; last > 0; last--) {
    const other = draw(last + 1)
    ;[chars[last], chars[other]] = [chars[other]!, chars[last]!]
  }
  return chars.join('')
}

export const random: Functions = {
  randAscii: randomText(ASCII),
  randAlphaNum: randomText(ALPHANUMERIC),
  randAlpha: randomText(ALPHANUMERIC.slice(10)),
  randNumeric: randomText(ALPHANUMERIC.slice(0, 10)),
  randInt: fn('min int, max int', (min, max, context) => int(min + drawIndex(max - min, context))),
  randBytes: fn('count int', (count, context) => {
    if (count < 0) fail('runtime error: makeslice: len out of range')
    context.budget.spend(count)
    return encodeBase64(drawBytes(chance(context), count))
  }),
  uuidv4: fn('', uuid),
  shuffle: fn('text string', shuffle),
}
