import { GoError } from '../../../go/error.ts'
import { withFloats } from '../../../go/numbers.ts'
import { goType, own, type ValueMap } from '../../../go/value.ts'
import { required } from '../problem.ts'
import type { Transform } from './transform.ts'

export const map: Transform<ValueMap> = {
  title: () => 'map',

  check(pairs) {
    if (Object.keys(pairs).length > 0) return undefined
    return required(['pairs'], 'at least one pair must be specified if a map transform is specified')
  },

  apply(pairs, input, _dialect, note) {
    if (typeof input !== 'string') throw new GoError(`type ${goType(input)} is not supported for map transform`)
    const value = own(pairs, input)
    if (value === undefined) throw new GoError(`key ${input} is not found in map`)
    if (value === null) throw new GoError(`value for key ${input} is not valid JSON: unexpected end of JSON input`)
    note([input])
    return withFloats(value)
  },
}
