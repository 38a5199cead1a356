import { byteLength, sliceBytes } from '../../../go/bytes.ts'
import { GoError } from '../../../go/error.ts'
import { formatValue, sprintf } from '../../../go/fmt/index.ts'
import { quote } from '../../../go/strconv.ts'
import { isList, own, type Value } from '../../../go/value.ts'
import type { Dialect } from '../dialect.ts'
import { Panic } from '../panic.ts'
import { invalid, required } from '../problem.ts'
import type { StringSpec } from '../spec.ts'
import { checkLength } from './limit.ts'
import { checkRegexp, compileRegexp } from './regexp.ts'
import { convertString } from './string-convert.ts'
import type { Transform } from './transform.ts'

type Field = Exclude<keyof StringSpec, 'type'>
type Setting<F extends Field> = NonNullable<StringSpec[F]>

interface Operation {
  /** The one setting that it reads. */
  readonly field: Field
  /** What validation says when that is left out. */
  readonly needs: string
  readonly apply: (settings: StringSpec, input: Value, dialect: Dialect) => string
}

function operation<F extends Field>(
  field: F,
  needs: string,
  apply: (setting: Setting<F>, input: Value, dialect: Dialect) => string,
): Operation {
  return { field, needs, apply: (settings, input, dialect) => apply(settings[field]!, input, dialect) }
}

function trimPrefix(prefix: string, input: Value): string {
  const text = formatValue(input)
  return text.startsWith(prefix) ? text.slice(prefix.length) : text
}

function trimSuffix(suffix: string, input: Value): string {
  const text = formatValue(input)
  return text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text
}

function findGroup({ match = '', group = 0n }: Setting<'regexp'>, input: Value, dialect: Dialect): string {
  const groups = compileRegexp(match, 'could not compile regexp', dialect).find(formatValue(input))
  if (groups !== undefined && group < 0n) throw new Panic(`panic: runtime error: index out of range [${group}]`)
  const found = groups?.[Number(group)]
  if (found === undefined) throw new GoError(`regexp ${quote(match)} had no matches for group ${group}`)
  return found
}

function join({ separator = '' }: Setting<'join'>, input: Value, { mode }: Dialect): string {
  if (!isList(input)) {
    throw new GoError(mode === 'native' ? 'cannot join non-array values' : 'could not parse input array')
  }
  checkLength(input.length * separator.length)
  const joined = input.map((item) => formatValue(item)).join(separator)
  if (mode === 'native' || input.length === 0 || separator === '') return joined
  // The function puts a separator after every item, then cuts one byte.
  return joined + sliceBytes(separator, 0, byteLength(separator) - 1)
}

function replace({ search = '', replace: replacement = '' }: Setting<'replace'>, input: Value): string {
  const text = formatValue(input)
  const parts = search === '' ? ['', ...Array.from(text), ''] : text.split(search)
  checkLength((parts.length - 1) * replacement.length)
  return parts.join(replacement)
}

const OPERATIONS: Readonly<Record<string, Operation>> = {
  Format: operation('fmt', 'format transform requires a format', (format, input) => sprintf(format, [input])),
  Convert: operation('convert', 'convert transform requires a conversion type', convertString),
  TrimPrefix: operation('trim', 'trim transform requires a trim value', trimPrefix),
  TrimSuffix: operation('trim', 'trim transform requires a trim value', trimSuffix),
  Regexp: operation('regexp', 'regexp transform requires a regexp', findGroup),
  Join: operation('join', 'join transform requires a join', join),
  Replace: operation('replace', 'replace transform requires a replace', replace),
}

/** The types that read a setting which is there: what an entry without a `type` may have meant. */
function typesThatFit(settings: StringSpec): string[] {
  return Object.keys(OPERATIONS).filter((type) => settings[OPERATIONS[type]!.field] !== undefined)
}

export const string: Transform<StringSpec> = {
  title: ({ type = '', convert, fmt }) => `string ${type === 'Convert' ? convert : type === 'Format' ? fmt : type}`,

  check(settings, dialect) {
    const { type, regexp, replace } = settings
    if (!type) return required(['type'], 'string transform type is required', typesThatFit(settings))
    const chosen = own(OPERATIONS, type)
    if (chosen === undefined) return invalid(['type'], type, 'unknown string transform type', Object.keys(OPERATIONS))
    if (settings[chosen.field] === undefined) return required([chosen.field], chosen.needs)
    if (type === 'Replace' && !replace?.search) {
      return required(['replace', 'search'], 'replace transform requires a search')
    }
    if (type !== 'Regexp') return undefined
    if (!regexp?.match) return required(['regexp', 'match'], 'regexp transform requires a match')
    return checkRegexp(['regexp', 'match'], regexp.match, dialect)
  },

  apply(settings, input, dialect) {
    const { type = '' } = settings
    const chosen = own(OPERATIONS, type)
    if (chosen === undefined) throw new GoError(`type ${type} is not supported for string transform type`)
    if (settings[chosen.field] === undefined) {
      throw new GoError(`string transform of type ${type} ${chosen.field} is not set`)
    }
    return chosen.apply(settings, input, dialect)
  },
}
