import type { Path } from '../go/path.ts'
import { isList, isMap, type Value } from '../go/value.ts'
import type { Problem } from './problem.ts'

/** A name or two, and what follows them, in a `${…}` that no second dollar sign escapes. */
const INTERPOLATION = /(?<!\$)\$\{([A-Za-z_][\w-]*)(?:\.([A-Za-z_][\w-]*))?([:}])/g

/** Names that mean something to Terraform, and whose errors we do not give. */
const RESERVED = /^(true|false|null|var|local|data|module|path|terraform|each|count|self)$/

/**
 * Terraform reads every string of a JSON file as a template. These are its errors for the placeholders that users mean
 * for someone else, such as an IAM policy's `${aws:username}`. Real expressions are not evaluated.
 */
export function templateProblems(value: Value, path: Path): Problem[] {
  if (isList(value) || isMap(value)) return Object.values(value).flatMap((item) => templateProblems(item, path))
  if (typeof value !== 'string') return []
  const found = [...value.matchAll(INTERPOLATION)]
  if (found.some(([, , , end]) => end === ':')) {
    const detail = `Template interpolation doesn't expect a colon at this location. Did you intend this to be a literal sequence to be processed as part of another language? If so, you can escape it by starting with "$\${" instead of just "\${".`
    return [{ summary: 'Extra characters after interpolation expression', detail, path }]
  }
  return found
    .filter(([, first]) => !RESERVED.test(first!))
    .map(([, first, second]) => {
      if (second === undefined) {
        const detail =
          'A reference to a resource type must be followed by at least one attribute access, specifying the resource name.'
        return { summary: 'Invalid reference', detail, path }
      }
      const detail = `There is no managed resource "${first}" "${second}" definition in the root module.`
      return { summary: 'Reference to undeclared resource', detail, path }
    })
}
