import { builtins } from './builtins.ts'
import { execute } from './execute.ts'
import { tableOf } from './function.ts'
import { parseTemplate, type Template } from './parse.ts'

export { execute, type Template }

const BUILTINS = tableOf(builtins)

/** Parses a template that has only Go's own functions. Throws a `TemplateError`. */
export function parsePlainTemplate(name: string, text: string): Template {
  return parseTemplate(name, text, BUILTINS)
}
