import { GoError, wrap } from '../../../go/error.ts'
import { unmarshal } from '../../../go/json.ts'
import { formatFloat, parseBool, parseFloat, parseInt } from '../../../go/strconv.ts'
import { goType, own, type Value } from '../../../go/value.ts'
import { approximateFloat, parseQuantity } from '../../../kube/quantity.ts'
import { describeProblem, invalid, type Problem } from '../problem.ts'
import type { ConvertSpec } from '../spec.ts'
import { truncate } from './math.ts'
import type { Transform } from './transform.ts'

export const CONVERT_FORMATS = ['none', 'quantity', 'json']
export const CONVERT_TYPES = ['string', 'int', 'int64', 'bool', 'float64', 'object', 'array']

/** By the Go types of input and output, and the format. */
const CONVERSIONS: Readonly<Record<string, (input: never) => Value>> = {
  'string int64 none': (text: string) => parseInt(text),
  'string bool none': parseBool,
  'string float64 none': parseFloat,
  'string float64 quantity': (text: string) => approximateFloat(parseQuantity(text)),
  'string object json': (text: string) => unmarshal(text, 'map'),
  'string array json': (text: string) => unmarshal(text, 'list'),
  'int64 string none': String,
  'int64 bool none': (integer: bigint) => integer === 1n,
  'int64 float64 none': Number,
  'bool string none': String,
  'bool int64 none': BigInt,
  'bool float64 none': Number,
  'float64 string none': (float: number) => formatFloat(float, 'f', -1),
  'float64 int64 none': truncate,
  'float64 bool none': (float: number) => float === 1,
}

function check({ toType = '', format = 'none' }: ConvertSpec): Problem | undefined {
  if (!CONVERT_FORMATS.includes(format)) return invalid(['format'], format, 'invalid format', CONVERT_FORMATS)
  return CONVERT_TYPES.includes(toType) ? undefined : invalid(['toType'], toType, 'invalid type', CONVERT_TYPES)
}

export const convert: Transform<ConvertSpec> = {
  title: ({ toType }) => `convert to ${toType ?? ''}`,
  check,

  apply(settings, input, { mode }) {
    const problem = check(settings)
    if (problem !== undefined) throw new GoError(describeProblem(problem))
    const { toType, format = 'none' } = settings
    const [from, to] = [goType(input), toType === 'int' ? 'int64' : toType]
    if (typeof input === 'object') throw new GoError(`invalid input type ${from}`)
    if (from === to) return input
    const conversion = own(CONVERSIONS, `${from} ${to} ${format}`)
    if (conversion === undefined) {
      throw new GoError(`conversion from ${from} to ${to} is not supported with format ${format}`)
    }
    try {
      return conversion(input as never)
    } catch (error) {
      throw mode === 'native' ? wrap(`cannot convert value ${input}`, error) : error
    }
  },
}
