import { compileCel } from '../../go/cel/index.ts'
import { library } from '../../go/cel/library.ts'
import { LISTS, OPTIONALS, SETS } from '../../go/cel/library/collections.ts'
import { MIXED_ORDERING } from '../../go/cel/library/operators.ts'
import { STANDARD } from '../../go/cel/library/standard.ts'
import { STRINGS } from '../../go/cel/library/strings.ts'
import { named, spellType } from '../../go/cel/types.ts'
import { optional, type CelValue } from '../../go/cel/values.ts'
import type { Value } from '../../go/value.ts'
import type { Schema } from '../schema/schema.ts'
import { FORMATS } from './formats.ts'
import { LISTS_AND_SEARCHES } from './lists.ts'
import { NETWORKS } from './network.ts'
import { QUANTITIES } from './quantity.ts'
import { asResource, typeOfSchema, valueOfSchema } from './schema.ts'
import { VERSIONS } from './semver.ts'
import { URLS } from './url.ts'

/** What the API server of Kubernetes 1.34 gives to validation rules. */
const KUBERNETES = library(
  true,
  STANDARD,
  MIXED_ORDERING,
  OPTIONALS,
  STRINGS,
  SETS,
  LISTS,
  LISTS_AND_SEARCHES,
  FORMATS,
  NETWORKS,
  QUANTITIES,
  URLS,
  VERSIONS,
)

export interface RuleOptions {
  /** Whether the schema is that of a whole object, where rules also see `apiVersion`, `kind` and `metadata.name`. */
  readonly isRoot?: boolean | undefined
  readonly optionalOldSelf?: boolean | undefined
}

/** A `rule` or a `messageExpression`. */
export interface CompiledRule {
  readonly usesOldSelf: boolean
  /** Such as `bool`, `string` or `dyn`. */
  readonly type: string
  /** Undefined for a result of any other type. Throws a `GoError` in cel-go's words, or a `LimitError`. */
  evaluate(self: Value, oldSelf?: Value): boolean | string | undefined
}

/** Compiles an expression on the value that a schema describes. Throws a `CompileError`, or a `LimitError`. */
export function compileRule(
  text: string,
  written: Schema,
  { isRoot, optionalOldSelf }: RuleOptions = {},
): CompiledRule {
  const schema = isRoot ? asResource(written) : written
  const type = typeOfSchema(schema)
  const declarations = new Map([
    ['self', type],
    ['oldSelf', optionalOldSelf ? named('optional', type) : type],
  ])
  const program = compileCel(text, KUBERNETES, declarations)
  const usesOldSelf = program.uses.has('oldSelf')
  function evaluate(self: Value, oldSelf?: Value): boolean | string | undefined {
    const variables = new Map<string, CelValue>([['self', valueOfSchema(self, schema)]])
    const old = usesOldSelf && oldSelf !== undefined ? valueOfSchema(oldSelf, schema) : undefined
    if (optionalOldSelf) variables.set('oldSelf', optional(old ?? undefined))
    else if (old !== undefined) variables.set('oldSelf', old)
    const result = program.evaluate(variables)
    return typeof result === 'boolean' || typeof result === 'string' ? result : undefined
  }
  return { usesOldSelf, type: spellType(program.type), evaluate }
}
