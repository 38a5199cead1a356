import { decodeBase64, encodeBase64 } from '../base64.ts'
import { fromBytes, toBytes } from '../bytes.ts'
import { marshal, unmarshal, type MarshalOptions } from '../json.ts'
import { fail, fn, recovering, type Context, type Functions, type TemplateFunction } from '../template/function.ts'
import type { Operand } from '../typed.ts'

const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'

/** Cuts a run of `from`-bit numbers into `to`-bit ones. Bits left over are dropped, or with `pad` filled with zeros. */
function regroup(numbers: Iterable<number>, from: number, to: number, pad: boolean): number[] {
  const groups: number[] = []
  let [buffer, bits] = [0, 0]
  for (const number of numbers) {
    buffer = (buffer << from) | number
    for (bits += from; bits >= to; bits -= to) groups.push((buffer >> (bits - to)) & ((1 << to) - 1))
  }
  if (pad && bits > 0) groups.push((buffer << (to - bits)) & ((1 << to) - 1))
  return groups
}

function encodeBase32(text: string): string {
  const digits = regroup(toBytes(text), 8, 5, true).map((digit) => BASE32[digit])
  return digits.join('').padEnd(Math.ceil(digits.length / 8) * 8, '=')
}

function decodeBase32(given: string): string {
  const illegal = (at: number): never => fail(`illegal base32 data at input byte ${at}`)
  const text = given.replace(/[\r\n]/g, '')
  const count = text.search(/[^A-Z2-7]|$/)
  const [inGroup, rest] = [count % 8, text.slice(count)]
  if (rest === '' && inGroup > 0) illegal(count - inGroup)
  if (rest !== '') {
    if (rest[0] !== '=' || inGroup < 2 || rest.length > 8) illegal(count)
    if (rest.length + inGroup < 8) illegal(text.length)
    const stray = rest.slice(0, 8 - inGroup).search(/[^=]/)
    if (stray >= 0) illegal(count + stray - 1)
    if (inGroup === 3 || inGroup === 6) illegal(count)
  }
  const digits = Array.from(text.slice(0, count), (char) => BASE32.indexOf(char))
  return fromBytes(Uint8Array.from(regroup(digits, 5, 8, false)))
}

/** A fault in the text comes back as the result. */
function coder(code: (text: string) => string): TemplateFunction {
  return fn('text string', (text, { budget }) => {
    budget.spend(20 + text.length / 4)
    return recovering(() => code(text), String)
  })
}

function toJson(options: MarshalOptions, strict: boolean): TemplateFunction {
  return fn('value tree', (value) =>
    recovering(
      () => marshal(value, options),
      (message) => (strict ? fail(message) : ''),
    ),
  )
}

function fromJson(text: string, { budget }: Context): Operand {
  budget.spend(40 + text.length / 2)
  return unmarshal(text)
}

export const encoding: Functions = {
  b64enc: coder(encodeBase64),
  b64dec: coder(decodeBase64),
  b32enc: coder(encodeBase32),
  b32dec: coder(decodeBase32),
  toJson: toJson({}, false),
  mustToJson: toJson({}, true),
  toPrettyJson: toJson({ indent: '  ' }, false),
  mustToPrettyJson: toJson({ indent: '  ' }, true),
  toRawJson: toJson({ escapeHtml: false }, true),
  mustToRawJson: toJson({ escapeHtml: false }, true),
  mustFromJson: fn('text string', fromJson),
  fromJson: fn('text string', (text, context) =>
    recovering(
      () => fromJson(text, context),
      () => null,
    ),
  ),
}
