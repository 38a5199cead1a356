import type { Path } from '../../go/path.ts'
import { isList, isMap, type Value, type ValueMap } from '../../go/value.ts'
import type { Problem } from '../../terraform/problem.ts'

const BAD_NAME: Problem = {
  summary: 'Invalid resource name',
  detail:
    'A name must start with a letter or underscore and may contain only letters, digits, underscores, and dashes.',
  path: [],
}

const COLON = {
  summary: 'Extra characters after interpolation expression',
  detail:
    "Template interpolation doesn't expect a colon at this location. Did you intend this to be a literal sequence to be " +
    'processed as part of another language? If so, you can escape it by starting with "$${" instead of just "${".',
}

const BARE_WORD = {
  summary: 'Invalid reference',
  detail:
    'A reference to a resource type must be followed by at least one attribute access, specifying the resource name.',
}

/**
 * What Terraform cannot read in `main.tf.json`, before it looks at any schema. It takes each string for a template, so
 * the variables of a policy or a shell script are errors. Other expressions are not evaluated.
 */
export function syntaxProblems(name: string, values: ValueMap): Problem[] {
  return /^[a-z_][\w-]*$/i.test(name) ? templateProblems(values, []) : [BAD_NAME]
}

function templateProblems(value: Value, path: Path): Problem[] {
  if (isList(value)) return value.flatMap((item, index) => templateProblems(item, [...path, index]))
  if (isMap(value)) return Object.entries(value).flatMap(([key, item]) => templateProblems(item, [...path, key]))
  const end =
    typeof value === 'string' ? /(?<!\$)\$\{(?!true|false|null)[a-z_][\w-]*([:}])/i.exec(value)?.[1] : undefined
  return end === undefined ? [] : [{ ...(end === ':' ? COLON : BARE_WORD), path }]
}
