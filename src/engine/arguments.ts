import { MAX_DEPTH } from '../go/limit.ts'
import { spellPath } from '../go/path.ts'
import { ownSize } from '../go/size.ts'
import { isMap, type Value, type ValueMap } from '../go/value.ts'
import { MAX_SIZE } from '../trace/allowance.ts'

/** An argument that is not what a function takes, or is past a limit. */
export class BadArgument extends Error {
  constructor(
    readonly code: 'invalid-input' | 'limit',
    message: string,
  ) {
    super(message)
  }
}

function isScalar(value: unknown): value is Value {
  return value === null || Number.isFinite(value) || ['string', 'boolean', 'bigint'].includes(typeof value)
}

function isRecord(value: unknown): value is object {
  return Object.prototype.toString.call(value) === '[object Object]'
}

/**
 * A copy of a caller's object, which no reader of ours has seen. As in JSON, a field that is undefined is left out.
 * Throws a `BadArgument` unless it is plain data within the limits.
 */
export function objectArgument(name: string, given: unknown): ValueMap {
  const path: (string | number)[] = []
  let size = 0
  function contentOf(value: unknown): Value {
    if (isScalar(value)) return value
    if (Array.isArray(value)) return Array.from(value, (item, index) => copy(index, item ?? null))
    if (!isRecord(value))
      throw new BadArgument('invalid-input', `${spellPath(path)} is not a value that JSON can hold.`)
    const fields = Object.entries(value).filter(([, item]) => item !== undefined)
    return Object.fromEntries(fields.map(([key, item]) => [key, copy(key, item)]))
  }
  function copy(key: string | number, value: unknown): Value {
    size += ownSize(value) + (typeof key === 'string' ? key.length : 0)
    if (size > MAX_SIZE) throw new BadArgument('limit', `${name} is larger than ${MAX_SIZE} characters, the limit.`)
    if (path.push(key) > MAX_DEPTH) {
      throw new BadArgument('limit', `${name} nests deeper than ${MAX_DEPTH} levels, the limit.`)
    }
    const content = contentOf(value)
    path.pop()
    return content
  }
  const value = copy(name, given ?? null)
  if (!isMap(value)) throw new BadArgument('invalid-input', `${name} is not an object.`)
  return value
}
