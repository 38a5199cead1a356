import { byteLength, fromBytes, runes, toBytes, validUtf8 } from '../../bytes.ts'
import { GoError, goMessage } from '../../error.ts'
import { compile } from '../../regexp.ts'
import { formatFloat, parseBool, parseFloat, parseInt } from '../../strconv.ts'
import { forEach, type Functions } from '../library.ts'
import { spend } from '../meter.ts'
import { Boxed, typeName, type Bytes, type CelList, type CelMap, type CelValue, type Integral } from '../values.ts'
import { int, OPERATORS, uint } from './operators.ts'
import { conversionError, TIME } from './time.ts'

function fromText(to: string, read: (text: string) => CelValue): (text: string) => CelValue {
  return (text) => {
    try {
      return read(text)
    } catch (error) {
      throw conversionError('string', to, goMessage(error))
    }
  }
}

/** A double's whole part. One that no integer can hold gives a value that overflows. */
function wholePart(value: number): bigint {
  return Number.isFinite(value) && value > -(2 ** 63) ? BigInt(Math.trunc(value)) : 2n ** 64n
}

function decode({ value }: Bytes): string {
  const text = fromBytes(toBytes(value))
  if (validUtf8(text) !== text) throw new GoError('invalid UTF-8 in bytes, cannot convert to string')
  return text
}

const CONVERSIONS: Functions = {
  ...forEach('int uint double string bool bytes', (type) => ({
    [`${type}(${type}): ${type}`]: (value: CelValue) => value,
  })),
  'dyn(dyn): dyn': (value: CelValue) => value,
  'type(dyn): type': (value: CelValue) => new Boxed('type', typeName(value)),
  'int(uint): int': ({ value }: Integral) => int(value),
  'int(double): int': (value: number) => int(wholePart(value)),
  'int(string): int': fromText('int', parseInt),
  'uint(int): uint': uint,
  'uint(double): uint': (value: number) => uint(value < 0 ? -1n : wholePart(value)),
  'uint(string): uint': fromText('uint', (text) => uint(/^\d{1,99}$/.test(text) ? BigInt(text) : -1n)),
  'double(int): double': Number,
  'double(uint): double': ({ value }: Integral) => Number(value),
  'double(string): double': fromText('double', parseFloat),
  'bool(string): bool': fromText('bool', parseBool),
  'bytes(string): bytes': (text: string) => new Boxed('bytes', text),
  'string(int): string': String,
  'string(bool): string': String,
  'string(uint): string': ({ value }: Integral) => String(value),
  'string(double): string': (value: number) => formatFloat(value, 'g'),
  'string(bytes): string': decode,
}

const SIZES = new Map<string, (value: never) => bigint>([
  ['string', (text: string) => BigInt(runes(text).length)],
  ['bytes', ({ value }: Bytes) => BigInt(byteLength(value))],
  ['list<T>', (list: CelList) => BigInt(list.length)],
  ['map<K,V>', (map: CelMap) => BigInt(map.size)],
])

/** Compiles a pattern and charges for a search of `text`. */
export function searcher(pattern: string, text: string): ReturnType<typeof compile> {
  spend((1 + text.length / 10) * (1 + pattern.length / 4))
  return compile(pattern)
}

const matches = (text: string, pattern: string): boolean => searcher(pattern, text).test(text)

/** What every CEL environment has. */
export const STANDARD: Functions = {
  ...OPERATORS,
  ...CONVERSIONS,
  ...TIME,
  ...forEach([...SIZES.keys()].join(' '), (type) => ({
    [`size(${type}): int`]: SIZES.get(type)!,
    [`${type}.size(): int`]: SIZES.get(type)!,
  })),
  'string.contains(string): bool': (text: string, part: string) => text.includes(part),
  'string.startsWith(string): bool': (text: string, part: string) => text.startsWith(part),
  'string.endsWith(string): bool': (text: string, part: string) => text.endsWith(part),
  'string.matches(string): bool': matches,
  'matches(string, string): bool': matches,
}
