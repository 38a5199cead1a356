import { goMessage } from '../../../go/error.ts'
import type { Path } from '../../../go/path.ts'
import type { Regexp } from '../../../go/regexp.ts'
import { within } from '../../../go/within.ts'
import type { Dialect } from '../dialect.ts'
import { invalid, type Problem } from '../problem.ts'

/** `context` starts the error for a pattern that does not compile. */
export function compileRegexp(pattern: string, context: string, dialect: Dialect): Regexp {
  return within(context, () => dialect.regexp!.compile(pattern))
}

export function checkRegexp(path: Path, pattern: string, dialect: Dialect): Problem | undefined {
  try {
    dialect.regexp!.compile(pattern)
    return undefined
  } catch (error) {
    return { ...invalid(path, pattern, 'invalid regexp'), cause: goMessage(error) }
  }
}
