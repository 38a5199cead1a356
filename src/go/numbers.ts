import { isList, isMap, isNumeric, put, type DraftMap, type Value } from './value.ts'

export const MAX_INT64 = 2n ** 63n - 1n
export const MIN_INT64 = -(2n ** 63n)

type Conversion = <T extends Value>(value: T) => T

/** Applies `convert` to every number. Parts without one are kept, and each map or list is converted only once. */
function everyNumber(convert: (number: bigint | number) => bigint | number): Conversion {
  const done = new WeakMap<object, Value>()
  function visit(value: Value): Value {
    if (isNumeric(value)) return convert(value)
    if (!isList(value) && !isMap(value)) return value
    let result = done.get(value)
    if (result !== undefined) return result
    if (isList(value)) {
      const items = value.map(visit)
      result = items.every((item, index) => item === value[index]) ? value : items
    } else {
      let draft: DraftMap | undefined
      for (const [key, item] of Object.entries(value)) {
        const converted = visit(item)
        if (converted !== item) put((draft ??= { ...value }), key, converted)
      }
      result = draft ?? value
    }
    done.set(value, result)
    return result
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
