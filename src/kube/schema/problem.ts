import { formatValue } from '../../go/fmt/index.ts'
import { marshal } from '../../go/json.ts'
import type { Path } from '../../go/path.ts'
import { quote } from '../../go/quote.ts'
import { isNumeric, type Value } from '../../go/value.ts'
import type { Problem, ProblemType } from '../../trace/kinds/cluster.ts'
import { declaredField, type Schema } from './schema.ts'

/** A path as the API server spells it within a message. */
export function dotted(path: Path): string {
  return path
    .map((segment, index) => (typeof segment === 'number' ? `[${segment}]` : index === 0 ? segment : `.${segment}`))
    .join('')
}

/** A path as the API server spells it before a message. The root is `<nil>`. */
export function spellField(path: Path): string {
  return dotted(path) || '<nil>'
}

/** One step down, where the API server walks by the schema: the keys of a map are then in brackets. */
export function childField(field: string, key: string | number, parent: Schema | undefined): string {
  const isProperty = typeof key === 'string' && declaredField(parent, key) !== undefined
  return isProperty ? `${field}${field === '' ? '' : '.'}${key}` : `${field}[${key}]`
}

/** A problem that was found in a part of an object, as a problem of the whole. `field` spells `path`. */
export function under(path: Path, field: string, found: Problem): Problem {
  const rest = found.message.replace(/^<nil>/, '')
  const message = /^[[:]/.test(rest) ? field + rest : `${field}.${rest}`
  return { ...found, path: [...path, ...found.path], message }
}

/** A value as the API server shows it in a field error. */
export function badValue(value: Value): string {
  if (typeof value === 'string') return quote(value)
  return isNumeric(value) ? formatValue(value) : marshal(value)
}

/** `field` is what the message names, where that is not the offending `path`. */
export function problem(type: ProblemType, path: Path, text: string, field = spellField(path)): Problem {
  return { type, path, message: `${field}: ${text}` }
}

export function invalid(path: Path, value: Value, detail: string, field?: string): Problem {
  return problem('invalid', path, `Invalid value: ${badValue(value)}: ${detail}`, field)
}

/** Kubernetes' aggregate of errors: each message once, and brackets around several. */
export function joinProblems(problems: readonly Problem[]): string {
  const messages = [...new Set(problems.map(({ message }) => message))]
  return messages.length === 1 ? messages.join('') : `[${messages.join(', ')}]`
}
