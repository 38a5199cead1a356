import { isList, isMap, own, type Value, type ValueMap } from '../../go/value.ts'
import type { FindingCode } from '../../trace/codes.ts'
import type { Diagnostic } from '../../trace/diagnostic.ts'
import { fieldRange, type SourceNode } from '../../trace/source.ts'
import { listNames, nearestName, showValue } from '../../trace/wording.ts'

/** The reading of one of Patchbay's own documents. */
export interface Reading {
  /** What messages call it: "the Scenario". */
  readonly subject: string
  readonly code: FindingCode
  readonly errors: Diagnostic[]
}

/** A value of a document, which reports what is wrong with it at its own line. */
export class Field {
  readonly value: Value | undefined
  readonly source: SourceNode
  private readonly name: string
  private readonly reading: Reading

  constructor(value: Value | undefined, source: SourceNode, name: string, reading: Reading) {
    this.value = value ?? undefined
    this.source = source
    this.name = name
    this.reading = reading
  }

  at(key: string): Field {
    return new Field(isMap(this.value) ? own(this.value, key) : undefined, this.source.at(key), key, this.reading)
  }

  fail(message: string): undefined {
    this.reading.errors.push({ code: this.reading.code, severity: 'error', message, source: fieldRange(this.source) })
    return undefined
  }

  expected(what: string): undefined {
    const found = this.value === undefined ? 'is missing' : `is ${showValue(this.value)}`
    return this.fail(`In ${this.reading.subject}, ${this.name} ${found}. Write ${what}.`)
  }

  optional<T>(read: (field: Field) => T): T | undefined {
    return this.value === undefined ? undefined : read(this)
  }

  text(): string | undefined {
    return typeof this.value === 'string' && this.value !== '' ? this.value : this.expected('a string')
  }

  /** Undefined when absent. */
  oneOf<const T extends string | boolean>(...choices: T[]): T | undefined {
    const choice = choices.find((item) => item === this.value)
    return choice ?? this.optional(() => this.expected(listNames(choices.map(String), 'or')))
  }

  /** With `keys`, it may have no others. */
  map(keys?: readonly string[]): ValueMap | undefined {
    if (!isMap(this.value)) return this.expected(keys ? `a map with ${listNames(keys, 'or', keys.length)}` : 'a map')
    for (const key of Object.keys(this.value)) {
      if (keys === undefined || keys.includes(key)) continue
      const advice = nearestName(key, keys) ?? listNames(keys, 'or', keys.length)
      this.at(key).fail(`In ${this.reading.subject}, ${this.name} has no field ${showValue(key)}. Write ${advice}.`)
    }
    return this.value
  }

  /** The items that could be read. An absent list is empty. */
  list<T>(itemName: string, read: (item: Field) => T | undefined): T[] {
    const items = isList(this.value) ? this.value : (this.optional(() => this.expected('a list')) ?? [])
    return items.flatMap((item, index) => read(new Field(item, this.source.at(index), itemName, this.reading)) ?? [])
  }
}
