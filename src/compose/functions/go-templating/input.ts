import { GoError } from '../../../go/error.ts'
import type { MissingKey } from '../../../go/template/evaluate.ts'
import type { Delimiters } from '../../../go/template/lex.ts'
import { own } from '../../../go/value.ts'
import { listOf, OBJECT_FIELDS, struct, text, type Decoded } from '../input.ts'

export const INPUT = struct('v1beta1.GoTemplate', {
  ...OBJECT_FIELDS,
  delims: struct('v1beta1.Delims', { left: text(), right: text() }),
  source: text('v1beta1.TemplateSource'),
  inline: struct('v1beta1.TemplateSourceInline', { template: text(), templates: listOf(text()) }),
  fileSystem: struct('v1beta1.TemplateSourceFileSystem', { dirPath: text() }),
  environment: struct('v1beta1.TemplateSourceEnvironment', { key: text() }),
  options: listOf(text()),
})

export type Input = Decoded<typeof INPUT>

/** Delimiters count only when both are given. */
export function delimitersOf({ delims: { left, right } = {} }: Input): Delimiters {
  return left === undefined || right === undefined ? { left: '{{', right: '}}' } : { left, right }
}

const OPTIONS: Readonly<Record<string, MissingKey>> = {
  'missingkey=default': 'invalid',
  'missingkey=invalid': 'invalid',
  'missingkey=zero': 'zero',
  'missingkey=error': 'error',
}

/** The last option wins. Throws a `GoError` for one that Go does not know. */
export function missingKeyOf({ options = [] }: Input): MissingKey | undefined {
  const chosen = options.map((option) => {
    const known = own(OPTIONS, option)
    if (known !== undefined) return known
    const problem = option === '' ? 'empty option string' : `unrecognized option: ${option}`
    throw new GoError(`panic occurred while applying template options: ${problem}`)
  })
  return chosen.at(-1)
}
