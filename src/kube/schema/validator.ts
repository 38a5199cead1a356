import { loadRegexp } from '../../go/load-regexp.ts'
import { goMessage } from '../../go/error.ts'
import { listAt } from '../../go/path.ts'
import { isMap, type ValueMap } from '../../go/value.ts'
import type { Problem } from '../../trace/kinds/cluster.ts'
import { propertiesOf, type Schema } from './schema.ts'
import { validate } from './validate.ts'

/** Gives the problems of an object, after those already found in its metadata. */
export type Validator = (object: ValueMap, old: ValueMap | undefined, earlier: readonly Problem[]) => Problem[]

function* subschemas(schema: Schema): Generator<Schema> {
  yield schema
  const junctors = ['anyOf', 'oneOf', 'allOf'].flatMap((keyword) => listAt(schema, keyword))
  const children = [...Object.values(propertiesOf(schema) ?? {}), schema.items, schema.additionalProperties, schema.not]
  for (const child of [...children, ...junctors]) if (isMap(child)) yield* subschemas(child)
}

async function loadPatternMatcher(): Promise<(pattern: string, text: string) => boolean> {
  const { compile } = await loadRegexp()
  return (pattern, text) => {
    try {
      return compile(pattern).test(text)
    } catch (error) {
      // A cluster would have refused the definition, so the value is not to blame.
      return goMessage(error) !== ''
    }
  }
}

/** The validation of one schema. Regular expressions, formats and CEL are loaded only if it uses them. */
export async function loadValidator(root: Schema): Promise<Validator> {
  const all = [...subschemas(root)]
  const [pattern, formats] = await Promise.all([
    all.some((schema) => schema.pattern !== undefined) ? loadPatternMatcher() : undefined,
    all.some((schema) => schema.type === 'string' && schema.format !== undefined) ? import('./formats.ts') : undefined,
  ])
  return (object, old, earlier) => {
    return [...earlier, ...validate(object, root, old, { pattern, format: formats?.hasFormat })]
  }
}
