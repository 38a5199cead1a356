import { compareStrings, toBytes, toHex } from '../../bytes.ts'
import { GoError } from '../../error.ts'
import { formatFloat, quote } from '../../strconv.ts'
import { spend, spendOnText } from '../meter.ts'
import {
  Boxed,
  DURATION,
  isCelList,
  isCelMap,
  numberOf,
  TIMESTAMP,
  typeName,
  type CelList,
  type CelValue,
  type Integral,
} from '../values.ts'
import { spellDuration, spellTimestamp } from './time.ts'

const RADIXES: Readonly<Record<string, number>> = { d: 10, b: 2, o: 8, x: 16, X: 16 }

const REFUSALS: Readonly<Record<string, string>> = {
  s: 'string clause can only be used on strings, bools, bytes, ints, doubles, maps, lists, types, durations, and timestamps',
  d: 'decimal clause can only be used on integers',
  f: 'fixed-point clause can only be used on doubles',
  e: 'scientific clause can only be used on doubles',
  b: 'only integers and bools can be formatted as binary',
  o: 'octal clause can only be used on integers',
  x: 'only integers, byte buffers, and strings can be formatted as hex',
}

/** `'%s has %d'.format([name, count])`. */
export function formatString(format: string, values: CelList): string {
  let next = 0
  return format.replace(/%(?:%|(?:\.(\d+))?(.?))/gs, (whole, precision: string | undefined, verb: string) => {
    if (whole === '%%') return '%'
    if (next >= values.length) throw new GoError(`index ${next} out of range`)
    if (whole === '%') throw new GoError('unexpected end of string')
    if (!/[sdfeboxX]/.test(verb)) {
      throw new GoError(`could not parse formatting clause: unrecognized formatting clause "${verb}"`)
    }
    const [value, digits] = [values[next++]!, Number(precision ?? 6)]
    spend(digits)
    const text = clause(verb, value, digits)
    if (text === undefined) {
      throw new GoError(`error during formatting: ${REFUSALS[verb.toLowerCase()]}, was given ${typeName(value)}`)
    }
    spendOnText(text.length)
    return verb === 'X' ? text.toUpperCase() : text
  })
}

const raised = (character: string): string => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(character)] ?? '⁻'

function clause(verb: string, value: CelValue, precision: number): string | undefined {
  if (verb === 's') return plain(value)
  if (verb === 'f' || verb === 'e') {
    if (typeof value !== 'number') return undefined
    if (verb === 'f')
      return formatFloat(value, 'f', precision).replace(/\d+/, (whole) => BigInt(whole).toLocaleString('en-US'))
    // It is typeset for English readers, and its precision is ignored.
    return formatFloat(value, 'e', 6).replace(/e\+?(.+)/, (_, power: string) => `×10${power.replace(/./g, raised)}`)
  }
  const number = verb === 'b' && typeof value === 'boolean' ? BigInt(value) : numberOf(value)
  if (typeof number === 'bigint') return number.toString(RADIXES[verb])
  const bytes = value instanceof Boxed && value.type === 'bytes' ? value.value : value
  return RADIXES[verb] === 16 && typeof bytes === 'string' ? toHex(toBytes(bytes)) : undefined
}

function plain(value: CelValue): string | undefined {
  spend(1)
  if (isCelList(value)) return `[${value.map(nested).join(', ')}]`
  if (isCelMap(value)) {
    const entries = [...value].map(([key, item]) => `${nested(key)}:${nested(item)}`)
    return `{${entries.sort(compareStrings).join(', ')}}`
  }
  if (!(value instanceof Boxed)) return typeof value === 'number' ? formatFloat(value, 'g') : String(value)
  if (value.type === TIMESTAMP) return spellTimestamp(value as Integral)
  if (value.type === DURATION) return spellDuration(value as Integral)
  return ['uint', 'bytes', 'type'].includes(value.type) ? plain(value.value ?? null) : undefined
}

/** Inside a list or map, a value is written as a CEL literal. */
function nested(value: CelValue): string {
  const [type, text] = [typeName(value), plain(value) ?? '']
  spendOnText(text.length)
  if (typeof value === 'number') return formatFloat(value, 'f', 6)
  if (type === 'string' || type === 'bytes') return (type === 'bytes' ? 'b' : '') + quote(text)
  return type === TIMESTAMP ? `timestamp("${text}")` : type === DURATION ? `duration("${text}")` : text
}
