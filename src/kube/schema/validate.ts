import { countOperations } from '../../go/limit.ts'
import { listAt, type Path } from '../../go/path.ts'
import { quote } from '../../go/quote.ts'
import { isList, isMap, isNumeric, jsonEqual, own, type Value, type ValueList, type ValueMap } from '../../go/value.ts'
import type { Problem } from '../../trace/kinds/cluster.ts'
import { checkEnum, checkNumber, checkSize, checkString, checkType, type Matchers } from './keywords.ts'
import { dotted, invalid, problem } from './problem.ts'
import { correlator, fieldOf, itemsOf, type Schema } from './schema.ts'

/**
 * Validates a value against its OpenAPI schema. With `old`, errors ratchet: a value that has not changed passes,
 * whatever the schema now says of it.
 */
export function validate(value: Value, root: Schema, old: Value | undefined, matchers: Matchers): Problem[] {
  return new Validator(matchers).run(value, root, old, []).problems
}

/** What Kubernetes counts for one value, whether it passes or not. */
function checksOf(value: Value, schema: Schema): number {
  if (value === null) return 1
  const byKind = typeof value === 'boolean' ? 4 : isNumeric(value) || isList(value) ? 6 : 5
  return byKind + (schema.format === undefined ? 0 : 3)
}

class Validator {
  readonly problems: Problem[] = []
  /** How many checks were run. Of several alternatives that fail, the one that got furthest is reported. */
  checks = 0
  private readonly matchers: Matchers

  constructor(matchers: Matchers) {
    this.matchers = matchers
  }

  run(value: Value, schema: Schema, old: Value | undefined, path: Path): this {
    if (value === old) return this
    const count = this.problems.length
    this.checks += checksOf(value, schema)
    countOperations(4 + (listAt(schema, 'enum').length + listAt(schema, 'required').length) / 4)
    this.add(checkType(value, schema, path, this.matchers))
    if (value !== null) this.junctors(value, schema, path)
    if (typeof value === 'string') this.add(...checkString(value, schema, path, this.matchers))
    else if (isNumeric(value)) this.add(...checkNumber(value, schema, path))
    else if (isList(value)) this.list(value, schema, old, path)
    this.add(checkEnum(value, schema, path))
    if (isMap(value)) this.map(value, schema, old, path)
    if (this.problems.length > count && jsonEqual(value, old)) this.problems.length = count
    return this
  }

  private add(...found: (Problem | undefined)[]): void {
    for (const item of found) {
      if (item === undefined) continue
      // Wording a problem takes far longer than finding it.
      countOperations(32)
      this.problems.push(item)
    }
  }

  private adopt(other: Validator | undefined): void {
    this.checks += other?.checks ?? 0
    for (const item of other?.problems ?? []) this.problems.push(item)
  }

  private list(list: ValueList, schema: Schema, old: Value | undefined, path: Path): void {
    const [items, oldItem] = [itemsOf(schema), correlator(old, schema)]
    if (items !== undefined) list.forEach((item, index) => this.run(item, items, oldItem(item), [...path, index]))
    this.add(...checkSize(list.length, schema.minItems, schema.maxItems, 'items', path))
  }

  private map(map: ValueMap, schema: Schema, old: Value | undefined, path: Path): void {
    const entries = Object.entries(map)
    this.add(...checkSize(entries.length, schema.minProperties, schema.maxProperties, 'properties', path))
    for (const [key, value] of entries) {
      const field = fieldOf(schema, key)
      if (field !== undefined) this.run(value, field, isMap(old) ? own(old, key) : undefined, [...path, key])
    }
    for (const key of listAt(schema, 'required')) {
      if (typeof key === 'string' && !Object.hasOwn(map, key))
        this.add(problem('required', [...path, key], 'Required value'))
    }
  }

  private junctors(value: Value, schema: Schema, path: Path): void {
    if ((schema.anyOf ?? schema.oneOf ?? schema.allOf ?? schema.not) === undefined) return
    const attempt = (option: Schema): Validator => new Validator(this.matchers).run(value, option, undefined, path)
    const attempts = (keyword: string): Validator[] => listAt(schema, keyword).filter(isMap).map(attempt)
    const passed = (all: Validator[]): number => all.filter(({ problems }) => problems.length === 0).length
    const furthest = (all: Validator[]): Validator | undefined => all.toSorted((a, b) => b.checks - a.checks)[0]
    const must = (text: string): void => this.add(invalid(path, '', `${quote(dotted(path))} must ${text}`, '<nil>'))

    const [anyOf, oneOf, allOf] = [attempts('anyOf'), attempts('oneOf'), attempts('allOf')]
    if (anyOf.length > 0 && passed(anyOf) === 0) {
      must('validate at least one schema (anyOf)')
      this.adopt(furthest(anyOf))
    }
    if (oneOf.length > 0 && passed(oneOf) !== 1) {
      const found = passed(oneOf) === 0 ? 'none valid' : `${passed(oneOf)} valid alternatives`
      must(`validate one and only one schema (oneOf). Found ${found}`)
      if (passed(oneOf) === 0) this.adopt(furthest(oneOf))
    }
    if (passed(allOf) < allOf.length) {
      for (const part of allOf) this.adopt(part)
      must(`validate all the schemas (allOf)${passed(allOf) === 0 ? '. None validated' : ''}`)
    }
    if (isMap(schema.not) && passed([attempt(schema.not)]) === 1) must('not validate the schema (not)')
  }
}
