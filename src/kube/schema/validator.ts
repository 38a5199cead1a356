import { loadRegexp } from '../../go/load-regexp.ts'
import { goMessage } from '../../go/error.ts'
import { listAt } from '../../go/path.ts'
import { isMap, type ValueMap } from '../../go/value.ts'
import type { Problem, ProblemType } from '../../trace/kinds/cluster.ts'
import { checkEmbedded, checkListTypes } from './extensions.ts'
import { invalid, under } from './problem.ts'
import { declaredField, isEmbeddedResource, listTypeOf, propertiesOf, type Schema } from './schema.ts'
import { validate } from './validate.ts'

/** Gives the problems of an object, after those already found in its metadata. `toStatus` is for the subresource. */
export type Validator = (
  object: ValueMap,
  old: ValueMap | undefined,
  earlier: readonly Problem[],
  toStatus?: boolean,
) => Problem[]

const BLOCKS_RULES: ReadonlySet<ProblemType> = new Set(['type', 'required', 'unsupported', 'size'])
const RULES_NOT_CHECKED =
  'some validation rules were not checked because the object was invalid; correct the existing errors to complete validation'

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
    all.some((schema) => schema.format !== undefined && schema.type !== 'integer' && schema.type !== 'number')
      ? import('./formats.ts')
      : undefined,
  ])
  const rules = all.some((schema) => listAt(schema, 'x-kubernetes-validations').length > 0)
    ? await import('./rules.ts')
    : undefined
  const matchers = { pattern, format: formats?.checkOfFormat }
  const [embeds, keyed] = [all.some(isEmbeddedResource), all.some((schema) => listTypeOf(schema) !== 'atomic')]
  function inStatus({ status }: ValueMap, old: ValueMap | undefined): Problem[] {
    const found =
      status === undefined ? [] : validate(status, declaredField(root, 'status') ?? {}, old?.status, matchers)
    return found.map((each) => under(['status'], 'status', each))
  }
  return (object, old, earlier, toStatus) => {
    const problems = [
      ...earlier,
      ...(toStatus ? inStatus(object, old) : validate(object, root, old, matchers)),
      ...(embeds && !toStatus ? checkEmbedded(object, root) : []),
      ...(keyed ? checkListTypes(object, root, old) : []),
    ]
    if (rules === undefined) return problems
    if (problems.some(({ type }) => BLOCKS_RULES.has(type))) return [...problems, invalid([], null, RULES_NOT_CHECKED)]
    return [...problems, ...rules.checkRules(object, root, old)]
  }
}
