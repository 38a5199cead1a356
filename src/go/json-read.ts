import { byteLength, toBytes, validUtf8 } from './bytes.ts'
import { GoError } from './error.ts'
import { checkDepth } from './limit.ts'
import { quoteRune } from './quote.ts'
import { readInteger } from './strconv.ts'
import { put, type DraftMap, type Value } from './value.ts'

/** What the text is decoded into: `any`, `map[string]any` or `[]any`. A JSON null is accepted for each. */
export type JsonTarget = 'any' | 'map' | 'list'

/** Go's `json.Unmarshal`: every number is a float64. Throws a `GoError` in Go's words. */
export function unmarshal(text: string, target: JsonTarget = 'any'): Value {
  return new Reader(text, false).document(target)
}

/** Kubernetes' `json.Unmarshal`: a number without a point or an exponent is an int64 when it fits. */
export function unmarshalKube(text: string, target: JsonTarget = 'any'): Value {
  return new Reader(text, true).document(target)
}

/** `json.SyntaxError`. `offset` counts the bytes that were read, the one at fault among them. */
export class JsonSyntaxError extends GoError {
  readonly offset: number

  constructor(message: string, offset: number) {
    super(message)
    this.offset = offset
  }
}

const TARGET_TYPES = { map: ['object', 'map[string]interface {}'], list: ['array', '[]interface {}'] } as const
const WORDS = new Map<string | undefined, boolean | null>([
  ['t', true],
  ['f', false],
  ['n', null],
])

/** What Go's errors call the type of a JSON value. */
export function jsonKind(value: Value): string {
  if (value === null) return 'null'
  if (typeof value === 'object') return Array.isArray(value) ? 'array' : 'object'
  return typeof value === 'boolean' ? 'bool' : typeof value === 'string' ? 'string' : 'number'
}

class Reader {
  private at = 0
  /** Go checks the syntax of the whole text before it complains of a number's size. */
  private overflow: string | undefined

  constructor(
    private readonly text: string,
    private readonly integers: boolean,
  ) {}

  document(target: JsonTarget): Value {
    const value = this.value(0)
    if (this.peek() !== undefined) this.fail('after top-level value')
    if (target !== 'any' && value !== null && jsonKind(value) !== TARGET_TYPES[target][0]) {
      throw new GoError(`json: cannot unmarshal ${jsonKind(value)} into Go value of type ${TARGET_TYPES[target][1]}`)
    }
    if (this.overflow === undefined) return value
    throw new GoError(`json: cannot unmarshal number ${this.overflow} into Go value of type float64`)
  }

  /** Inside a number, a word or an escape, Go sees the end of the text as a space. */
  private fail(context: string, inToken = false): never {
    const isAtEnd = this.at >= this.text.length
    const offset = byteLength(this.text.slice(0, this.at)) + (isAtEnd ? 0 : 1)
    if (isAtEnd && !inToken) throw new JsonSyntaxError('unexpected end of JSON input', offset)
    const byte = toBytes(this.text.slice(this.at, this.at + 2))[0] ?? 0x20
    throw new JsonSyntaxError(`invalid character ${quoteRune(String.fromCharCode(byte))} ${context}`, offset)
  }

  private take(pattern: RegExp): boolean {
    pattern.lastIndex = this.at
    if (!pattern.test(this.text)) return false
    this.at = pattern.lastIndex
    return true
  }

  private peek(): string | undefined {
    this.take(/[ \t\r\n]+/y)
    return this.text[this.at]
  }

  private skip(char: string): boolean {
    if (this.peek() !== char) return false
    this.at++
    return true
  }

  private value(depth: number): Value {
    checkDepth(depth)
    if (this.skip('{')) return this.object(depth)
    if (this.skip('[')) return this.array(depth)
    const first = this.peek()
    if (first === '"') return this.string()
    const word = WORDS.get(first)
    if (word === undefined) return this.number()
    for (const char of String(word)) {
      if (this.text[this.at] !== char) this.fail(`in literal ${word} (expecting '${char}')`, true)
      this.at++
    }
    return word
  }

  private object(depth: number): Value {
    const map: DraftMap = {}
    if (this.skip('}')) return map
    do {
      if (this.peek() !== '"') this.fail('looking for beginning of object key string')
      const key = this.string()
      if (!this.skip(':')) this.fail('after object key')
      put(map, key, this.value(depth + 1))
    } while (this.skip(','))
    return this.skip('}') ? map : this.fail('after object key:value pair')
  }

  private array(depth: number): Value {
    const list: Value[] = []
    if (this.skip(']')) return list
    do list.push(this.value(depth + 1))
    while (this.skip(','))
    return this.skip(']') ? list : this.fail('after array element')
  }

  private string(): string {
    const start = this.at++
    while (!this.take(/"/y)) {
      if (this.take(/[ !#-[\]-\uffff]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4}/y)) continue
      if (this.take(/\\u[\da-fA-F]*/y)) this.fail('in \\u hexadecimal character escape', true)
      if (this.take(/\\/y)) this.fail('in string escape code', true)
      this.fail('in string literal')
    }
    return validUtf8(JSON.parse(this.text.slice(start, this.at)) as string)
  }

  private number(): Value {
    const start = this.at
    const negative = this.take(/-/y)
    if (!this.take(/0|[1-9]\d*/y))
      this.fail(negative ? 'in numeric literal' : 'looking for beginning of value', negative)
    if (this.take(/\./y) && !this.take(/\d+/y)) this.fail('after decimal point in numeric literal', true)
    if (this.take(/[eE][+-]?/y) && !this.take(/\d+/y)) this.fail('in exponent of numeric literal', true)
    const literal = this.text.slice(start, this.at)
    const integer = this.integers ? readInteger(literal) : undefined
    if (integer !== undefined && BigInt.asIntN(64, integer) === integer) return integer
    if (!Number.isFinite(Number(literal))) this.overflow ??= literal
    return Number(literal)
  }
}
