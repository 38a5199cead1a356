import { nestedAttributes, type Attribute, type Attributes, type ResourceSchema } from '../catalog/attribute.ts'
import type { ValueChecks } from '../catalog/value-check.ts'
import { valueAt, type Path } from '../go/path.ts'
import { isList, isMap, own, type Value, type ValueMap } from '../go/value.ts'
import { decodingProblems } from './decode.ts'
import { isEmptyCollection } from './fields.ts'
import { flatText, isConfigurable } from './plan/flat.ts'
import { missingArgument, type Problem } from './problem.ts'
import { valueErrors } from './values/checks.ts'

/** The errors of `terraform validate` for a resource's block. Terraform's own stop the provider's from being sought. */
export function validate(schema: ResourceSchema, block: ValueMap, checks: ValueChecks): Problem[] {
  const { lifecycle: _lifecycle, timeouts: _timeouts, ...values } = block
  const undecodable = decodingProblems(schema.attributes, values)
  if (undecodable.length > 0) return undecodable

  const isSet = (key: string): boolean => {
    const value = valueAt(
      values,
      key.split('.').map((segment) => (/^\d+$/.test(segment) ? Number(segment) : segment)),
    )
    return value !== undefined && value !== null && !(isList(value) && isEmptyCollection(value))
  }
  const check = (attributes: Attributes, object: ValueMap, at: Path): Problem[] =>
    [...attributes.values()].flatMap((attribute): Problem[] => {
      const [value, path] = [own(object, attribute.name) ?? null, [...at, attribute.name]]
      const given = value !== null && !(attribute.block && isList(value) && value.length === 0)
      const problem = combinationProblem(attribute, path, given, isSet)
      if (problem !== undefined || !given) return problem === undefined ? [] : [problem]
      const members = nestedAttributes(attribute.type)
      if (members === undefined) return valueProblems(checks, path, value)
      const items = attribute.type.kind === 'map' ? [] : isList(value) ? value : [value]
      return items.flatMap((item, index) => (isMap(item) ? check(members, item, [...path, index]) : []))
    })
  return check(schema.attributes, values, [])
}

function valueProblems(checks: ValueChecks, path: Path, value: Value): Problem[] {
  if (isList(value)) return value.flatMap((item, index) => valueProblems(checks, [...path, index], item))
  if (value === null || isMap(value)) return []
  const dotted = path.filter((segment) => typeof segment === 'string').join('.')
  return valueErrors(own(checks, dotted) ?? [], path, flatText(value)).map((summary) => ({ summary, detail: '', path }))
}

/** The first rule about being set, alone or with others, that an argument breaks. The order is the plugin SDK's. */
function combinationProblem(
  attribute: Attribute,
  path: Path,
  given: boolean,
  isSet: (key: string) => boolean,
): Problem | undefined {
  const key = path.join('.')
  const problem = (summary: string, detail: string): Problem => ({ summary, detail: `"${key}": ${detail}`, path })
  const group = (others: readonly string[] = []): string[] =>
    others.length ? [...new Set([...others, key])].sort() : []
  const spell = (keys: readonly string[]): string => `\`${keys.join(',')}\``

  const exactlyOne = group(attribute.exactlyOneOf)
  const chosen = exactlyOne.filter(isSet)
  if (exactlyOne.length > 0 && chosen.length !== 1) {
    const tooMany = `only one of ${spell(exactlyOne)} can be specified, but ${spell(chosen)} were specified.`
    const detail = chosen.length === 0 ? `one of ${spell(exactlyOne)} must be specified` : tooMany
    return problem('Invalid combination of arguments', detail)
  }
  const atLeastOne = group(attribute.atLeastOneOf)
  if (atLeastOne.length > 0 && !atLeastOne.some(isSet)) {
    return problem('Missing required argument', `one of ${spell(atLeastOne)} must be specified`)
  }
  if (!given) return attribute.required ? missingArgument(key, path) : undefined
  if (!isConfigurable(attribute)) {
    const detail = `Can't configure a value for "${key}": its value will be decided automatically based on the result of applying this configuration.`
    return { summary: 'Value for unconfigurable attribute', detail, path }
  }
  const together = group(attribute.requiredWith)
  if (!together.every(isSet)) return problem('Missing required argument', `all of ${spell(together)} must be specified`)
  const rival = attribute.conflictsWith?.find(isSet)
  return rival === undefined ? undefined : problem('Conflicting configuration arguments', `conflicts with ${rival}`)
}
