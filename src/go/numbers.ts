import { isList, isNumeric, put, type DraftMap, type Value, type ValueList, type ValueMap } from './value.ts'

export const MAX_INT64 = 2n ** 63n - 1n
export const MIN_INT64 = -(2n ** 63n)

type Conversion = <T extends Value>(value: T) => T

/** Reading fewer values than this again costs less than a WeakMap's entry does. */
const WORTH_REMEMBERING = 40

/** Applies `convert` to every number. Parts without one are kept, and each map or list is converted only once. */
function everyNumber(convert: (number: bigint | number) => bigint | number): Conversion {
  const done = new WeakMap<object, Value>()
  let visits = 0
  function visit(value: Value): Value {
    visits++
    if (value === null || typeof value !== 'object') return isNumeric(value) ? convert(value) : value
    const known = done.get(value)
    if (known !== undefined) return known
    const start = visits
    const result = isList(value) ? inList(value) : inMap(value)
    if (result !== value || visits - start >= WORTH_REMEMBERING) {
      done.set(value, result)
      visits = start
    }
    return result
  }
  function inList(list: ValueList): ValueList {
    const items = list.map(visit)
    return items.every((item, index) => item === list[index]) ? list : items
  }
  function inMap(map: ValueMap): ValueMap {
    let draft: DraftMap | undefined
    for (const key in map) {
      const item = map[key]!
      const converted = visit(item)
      if (converted !== item) put((draft ??= { ...map }), key, converted)
    }
    return draft ?? map
  }
  return visit as Conversion
}

/** The value after `encoding/json` or a protobuf Struct has held it: every number is a float64. */
export const withFloats: Conversion = everyNumber(Number)

/**
 * The value after a trip through JSON text and Kubernetes' decoder: a whole number in range is an int64. A large float
 * becomes the integer that its shortest decimal spells.
 */
export const withIntegers: Conversion = everyNumber((number) => {
  if (typeof number === 'bigint' || !Number.isInteger(number) || Math.abs(number) >= 1e21) return number
  const integer = BigInt(String(number))
  return integer >= MIN_INT64 && integer <= MAX_INT64 ? integer : number
})
