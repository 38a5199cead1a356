import { GoError, wrap } from '../../../go/error.ts'
import { withFloats } from '../../../go/numbers.ts'
import { goType, type Value } from '../../../go/value.ts'
import type { Dialect } from '../dialect.ts'
import { firstIn, invalid, required, type Problem } from '../problem.ts'
import type { MatchSpec, PatternSpec } from '../spec.ts'
import { checkRegexp, compileRegexp } from './regexp.ts'
import type { Transform } from './transform.ts'

function checkPattern({ type, literal, regexp }: PatternSpec, dialect: Dialect): Problem | undefined {
  if (!type || type === 'literal') {
    return literal === undefined ? required(['literal'], 'literal pattern type requires a literal') : undefined
  }
  if (type !== 'regexp') return invalid(['type'], type, 'unknown pattern type', ['literal', 'regexp'])
  if (regexp === undefined) return required(['regexp'], 'regexp pattern type requires a regexp')
  return checkRegexp(['regexp'], regexp, dialect)
}

function matches(pattern: PatternSpec, input: Value, dialect: Dialect): boolean {
  const { type = '' } = pattern
  if (type !== 'literal' && type !== 'regexp') throw new GoError(`unsupported pattern type '${type}'`)
  const text = pattern[type]
  if (text === undefined) throw new GoError(`${type} is required by type ${type}`)
  const regexp = type === 'regexp' ? compileRegexp(text, 'cannot compile regexp', dialect) : undefined
  if (typeof input !== 'string') {
    throw new GoError(`unsupported input type '${regexp !== undefined && input === null ? 'null' : goType(input)}'`)
  }
  return regexp === undefined ? input === text : regexp.test(input)
}

export const match: Transform<MatchSpec> = {
  title: () => 'match',

  check({ patterns = [] }, dialect) {
    if (patterns.length > 0) return firstIn('patterns', patterns, (pattern) => checkPattern(pattern, dialect))
    return required(['patterns'], 'at least one pattern must be specified if a match transform is specified')
  },

  apply({ patterns = [], fallbackTo, fallbackValue }, input, dialect, note) {
    for (const [index, pattern] of patterns.entries()) {
      try {
        if (!matches(pattern, input, dialect)) continue
      } catch (error) {
        throw wrap(`cannot match pattern at index ${index}`, error)
      }
      note(['patterns', index, 'result'])
      return withFloats(pattern.result ?? null)
    }
    if (fallbackTo !== 'Input') {
      note(['fallbackValue'])
      return withFloats(fallbackValue ?? null)
    }
    if (fallbackValue !== undefined)
      throw new GoError('cannot set both a fallback value and the fallback to input flag')
    return input
  },
}
