import { canBackquote, quote } from '../quote.ts'
import { compile, quoteMeta, type Regexp } from '../regexp.ts'
import { fail, fn, recovering, type Context, type Functions } from '../template/function.ts'
import { stringList } from '../template/values.ts'

type Compiler = (pattern: string, text: string, context: Context) => Regexp

const compileFor: Compiler = (pattern, text, { budget }) => {
  budget.spend(50 + pattern.length * 4)
  const regexp = compile(pattern)
  budget.spend(regexp.size + regexp.costOn(text))
  return regexp
}

/** Fails in the words of `regexp.MustCompile`'s panic. */
const compileOrPanic: Compiler = (pattern, text, context) =>
  recovering(
    () => compileFor(pattern, text, context),
    (message) => fail(`regexp: Compile(${canBackquote(pattern) ? `\`${pattern}\`` : quote(pattern)}): ${message}`),
  )

function replaceAll(regexp: Regexp, text: string, template: string, expands: boolean, { budget }: Context): string {
  let length = 0
  return regexp.replaceAllWith(text, (match) => {
    budget.spend(1 + template.length / 4)
    if (expands) budget.allowText((template.split('$').length - 1) * (match.end - match.start))
    const replacement = expands ? regexp.expand(template, match) : template
    budget.allowText((length += replacement.length))
    return replacement
  })
}

function family(prefix: string, compiler: Compiler): Functions {
  const replacing = 'pattern string, text string, replacement string'
  return {
    [`${prefix}Find`]: fn(
      'pattern string, text string',
      (pattern, text, context) => compiler(pattern, text, context).find(text)?.[0] ?? '',
    ),
    [`${prefix}FindAll`]: fn('pattern string, text string, count int', (pattern, text, count, context) => {
      const matches = compiler(pattern, text, context).findAll(text, count)
      return stringList(matches.length === 0 ? null : matches.map(({ groups }) => groups[0]!))
    }),
    [`${prefix}Split`]: fn('pattern string, text string, count int', (pattern, text, count, context) => {
      const parts = compiler(pattern, text, context).split(text, count)
      return stringList(count === 0 ? null : parts)
    }),
    [`${prefix}ReplaceAll`]: fn(replacing, (pattern, text, replacement, context) =>
      replaceAll(compiler(pattern, text, context), text, replacement, true, context),
    ),
    [`${prefix}ReplaceAllLiteral`]: fn(replacing, (pattern, text, replacement, context) =>
      replaceAll(compiler(pattern, text, context), text, replacement, false, context),
    ),
  }
}

function matches(pattern: string, text: string, context: Context): boolean {
  return compileFor(pattern, text, context).test(text)
}

export const regex: Functions = {
  ...family('regex', compileOrPanic),
  ...family('mustRegex', compileFor),
  mustRegexMatch: fn('pattern string, text string', matches),
  regexMatch: fn('pattern string, text string', (pattern, text, context) =>
    recovering(
      () => matches(pattern, text, context),
      () => false,
    ),
  ),
  regexQuoteMeta: fn('text string', quoteMeta),
}
