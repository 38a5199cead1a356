import { GoError, goMessage } from '../error.ts'
import { LimitError } from '../limit.ts'
import { MAX_INT64, MIN_INT64 } from '../numbers.ts'
import { parseFloat, quote, readInteger, unquote } from '../strconv.ts'
import type { NumberConstant } from './nodes.ts'

export function characterConstant(text: string): NumberConstant {
  const [first = ''] = /^(?:\\(?:x..|u....|U.{8}|\d..|.)|.)/su.exec(text.slice(1)) ?? []
  const code = unquote(`'${first}'`).codePointAt(0)!
  if (text.length > first.length + 2) throw new GoError(`malformed character constant: ${text}`)
  return { integer: BigInt(code), float: code, looksFloat: false }
}

export function numberConstant(text: string): NumberConstant {
  if (/\di$/.test(text)) throw new LimitError(`Patchbay does not run complex numbers such as ${text}`)
  const whole = readInteger(text, 0)
  if (whole !== undefined && whole >= MIN_INT64 && whole < 2n ** 64n) {
    // Go's test for a hexadecimal integer misses one with a sign, whose digit `e` then makes it a float.
    const looksFloat = /^[+-].*e/i.test(text)
    return { integer: whole <= MAX_INT64 ? whole : undefined, float: Number(whole), looksFloat }
  }
  let float: number
  try {
    float = parseFloat(text)
  } catch (error) {
    throw new GoError(`illegal number syntax: ${quote(text)}`, { cause: goMessage(error) })
  }
  if (!/[.ep]/i.test(text)) throw new GoError(`integer overflow: ${quote(text)}`)
  const fits = Number.isInteger(float) && float >= -(2 ** 63) && float < 2 ** 63
  return { integer: fits ? BigInt(float) : undefined, float, looksFloat: true }
}
