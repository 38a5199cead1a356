import { cached } from '../../go/cached.ts'
import { GoError, goMessage } from '../../go/error.ts'
import { LimitError } from '../../go/limit.ts'
import { listAt, stringAt, type Path } from '../../go/path.ts'
import { quote } from '../../go/quote.ts'
import { isList, isMap, jsonEqual, own, type Value, type ValueMap } from '../../go/value.ts'
import type { Problem } from '../../trace/kinds/cluster.ts'
import { compileRule, type CompiledRule } from '../cel/rule.ts'
import { childField, problem } from './problem.ts'
import { correlator, fieldOf, isEmbeddedResource, itemsOf, schemaAt, type Schema } from './schema.ts'

/** A value under examination. */
interface Site {
  readonly value: Value
  /** What the stored object has in its place. */
  readonly old: Value | undefined
  /** Whether the value, or the nearest parent that can be compared, is as it was. */
  readonly unchanged: () => boolean
  readonly schema: Schema
  readonly path: Path
  /** As the API server spells it: the keys of a map are in brackets. */
  readonly field: string
}

const MAX_MESSAGE_LENGTH = 5 * 1024
const compiled = new WeakMap<Schema, Map<string, CompiledRule | GoError>>()

/** A rule that cannot be evaluated refuses even a value that has not changed, so only one that passed is skipped. */
const passed = new WeakMap<object, Set<CompiledRule>>()

function compile(text: string, rule: ValueMap, { schema, path }: Site): CompiledRule | GoError {
  const options = {
    isRoot: path.length === 0 || isEmbeddedResource(schema),
    optionalOldSelf: rule.optionalOldSelf === true,
  }
  const cache = compiled.get(schema) ?? new Map<string, CompiledRule | GoError>()
  const key = `${options.optionalOldSelf} ${text}`
  let program = cache.get(key)
  try {
    program ??= compileRule(text, schema, options)
  } catch (error) {
    program = new GoError(goMessage(error))
  }
  compiled.set(schema, cache.set(key, program))
  return program
}

/** The field that a rule's `fieldPath` blames, such as `.tls.issuer` or `['a.b']`. */
function blamed(site: Site, fieldPath: string): Site {
  const keys = Array.from(
    fieldPath.matchAll(/\.([^.[\]]+)|\['([^']*)'\]/g),
    ([, dotted, quoted]) => dotted ?? quoted ?? '',
  )
  const rest = keys.reduce(
    (field, key, index) => childField(field, key, schemaAt(site.schema, keys.slice(0, index))),
    '',
  )
  return { ...site, path: [...site.path, ...keys], field: [site.field, rest].filter(Boolean).join('.') }
}

/** A `messageExpression` that fails, or gives no single line, is passed over. */
function computedMessage(rule: ValueMap, site: Site): string | undefined {
  const text = stringAt(rule, 'messageExpression')
  const program = text ? compile(text, rule, site) : undefined
  if (program === undefined || program instanceof GoError) return undefined
  try {
    const result = program.evaluate(site.value, site.old)
    const message = typeof result === 'string' ? result.trim() : ''
    return message !== '' && message.length <= MAX_MESSAGE_LENGTH && !message.includes('\n') ? message : undefined
  } catch (error) {
    if (error instanceof GoError) return undefined
    throw error
  }
}

function evaluationFailure(error: unknown, name: string): string {
  const cause = goMessage(error)
  if (error instanceof LimitError)
    return `'${cause}': no further validation rules will be run due to call cost exceeds limit for rule: ${name}`
  if (!cause.startsWith('no such overload')) return `${cause} evaluating rule: ${name}`
  return `'${cause}': call arguments did not match a supported operator, function or macro signature for rule: ${name}`
}

class RuleChecker {
  readonly problems: Problem[] = []
  private exhausted = false

  visit(site: Site): void {
    const { value, old, schema } = site
    if (value === null) return
    for (const rule of listAt(schema, 'x-kubernetes-validations'))
      if (isMap(rule) && !this.exhausted) this.check(rule, site)
    const descend = (
      key: string | number,
      item: Value,
      inner: Schema | undefined,
      before: Value | undefined,
      comparable: boolean,
    ): void => {
      if (inner === undefined) return
      const unchanged = comparable ? (): boolean => jsonEqual(item, before) : site.unchanged
      const [path, field] = [[...site.path, key], childField(site.field, key, schema)]
      this.visit({ value: item, old: before ?? undefined, unchanged, schema: inner, path, field })
    }
    if (isMap(value)) {
      for (const [key, item] of Object.entries(value))
        descend(key, item, fieldOf(schema, key), isMap(old) ? own(old, key) : undefined, isMap(old))
    } else if (isList(value)) {
      const oldItem = correlator(old, schema)
      value.forEach((item, index) => descend(index, item, itemsOf(schema), oldItem(item), oldItem(item) !== undefined))
    }
  }

  private check(rule: ValueMap, site: Site): void {
    const [text = '', message] = [stringAt(rule, 'rule')?.trim(), stringAt(rule, 'message')?.trim()]
    const type = quote(stringAt(site.schema, 'type') ?? '')
    const report = ({ path, field }: Site, detail: string): void =>
      void this.problems.push(problem('rule', path, detail, field || '<nil>'))
    const program = compile(text, rule, site)
    if (program instanceof GoError)
      return report(site, `Invalid value: ${type}: rule compile error: compilation failed: ${program.message}`)
    if (program.usesOldSelf && site.old === undefined && rule.optionalOldSelf !== true) return
    const whole = !program.usesOldSelf && typeof site.value === 'object' && site.value
    const known = whole ? cached(passed, whole, () => new Set<CompiledRule>()) : undefined
    if (site.value === site.old && known?.has(program)) return
    try {
      if (program.evaluate(site.value, site.old) === true) return void known?.add(program)
    } catch (error) {
      this.exhausted = error instanceof LimitError
      return report(site, `Invalid value: ${type}: ${evaluationFailure(error, message || text)}`)
    }
    if (!program.usesOldSelf && site.unchanged()) return
    const detail = computedMessage(rule, site) ?? (message || `failed rule: ${text}`)
    const byReason = {
      FieldValueForbidden: `Forbidden: ${detail}`,
      FieldValueRequired: `Required value: ${detail}`,
      FieldValueDuplicate: `Duplicate value: ${type}`,
    }
    report(
      blamed(site, stringAt(rule, 'fieldPath') ?? ''),
      own(byReason, stringAt(rule, 'reason') ?? '') ?? `Invalid value: ${type}: ${detail}`,
    )
  }
}

/** Runs a schema's `x-kubernetes-validations`. With `old`, transition rules apply, and the others ratchet. */
export function checkRules(object: ValueMap, root: Schema, old: ValueMap | undefined): Problem[] {
  const checker = new RuleChecker()
  checker.visit({ value: object, old, unchanged: () => jsonEqual(object, old), schema: root, path: [], field: '' })
  return checker.problems
}
