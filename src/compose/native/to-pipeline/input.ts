import { listAt, mapAt, stringAt, type Path } from '../../../go/path.ts'
import { isMap, type ValueMap } from '../../../go/value.ts'
import { prune } from '../../../kube/schema/prune.ts'
import { appendItem, insertItemBefore, removeEntry, replaceValue, setField } from '../../../kube/yaml/edit.ts'
import type { TextEdit } from '../../../trace/diagnostic.ts'
import type { SourceNode } from '../../../trace/source.ts'
import type { Document } from '../../../workspace/workspace.ts'
import { identifyDetail } from '../../patches/connection-details.ts'
import { MERGE_POLICIES } from '../../patches/patch.ts'
import { READY } from '../../patches/readiness.ts'
import { COMPOSITION } from '../crd.ts'
import { prependField, type Stage } from './rewrite.ts'

// What native mode defaulted, inferred or did differently has to be written out for the function.

/** A map in the text. */
interface Part {
  readonly value: ValueMap
  readonly node: SourceNode
}

const INTEGER_VERB = /%%|%([-+# 0]*\d*)(\[\d+\])?d/g

function items({ value, node }: Part, ...path: Path): Part[] {
  return listAt(value, ...path).flatMap((item, index) =>
    isMap(item) ? [{ value: item, node: node.at(...path, index) }] : [],
  )
}

function child({ value, node }: Part, key: string): Part[] {
  const map = mapAt(value, key)
  return map === undefined ? [] : [{ value: map, node: node.at(key) }]
}

function ensure({ value, node }: Part, key: string, text: string): TextEdit[] {
  return value[key] || text === '' ? [] : prependField(node, key, text)
}

function inputOf({ value, source }: Document): Part[] {
  return items({ value, node: source }, 'spec', 'pipeline')
    .slice(-1)
    .flatMap((step) => child(step, 'input'))
}

function patchesOf(composition: Document): Part[] {
  return inputOf(composition)
    .flatMap((input) => [...items(input, 'patchSets'), ...items(input, 'resources'), ...child(input, 'environment')])
    .flatMap((holder) => items(holder, 'patches'))
}

/** The name that the function needs for a template that had none. */
export function nameForUnnamed(index: number): string {
  return `resource-${index}`
}

/** The CRD dropped unknown fields, and the function would refuse them. */
export const removeUnknown: Stage = ({ value, source }) =>
  prune(value, COMPOSITION, false)
    .unknown.filter((path) => path[1] === 'resources' || path[1] === 'patchSets')
    .flatMap((path) => removeEntry(source.at(...path)))

/** Native mode discards a base's name and namespace, and makes nothing of a null in its metadata. The function keeps them. */
export const removeIgnored: Stage = (composition) =>
  inputOf(composition)
    .flatMap((input) => items(input, 'resources').flatMap((resource) => child(resource, 'base')))
    .flatMap(({ value, node }) => {
      if (value.metadata === null) return removeEntry(node.at('metadata'))
      const fields = Object.entries(mapAt(value, 'metadata') ?? {})
      const ignored = fields.filter(([key, field]) => field === null || key === 'name' || key === 'namespace')
      return ignored.flatMap(([key]) => removeEntry(node.at('metadata', key)))
    })

function resourceDefaults(resource: Part, index: number): TextEdit[] {
  return [
    ...ensure(resource, 'name', nameForUnnamed(index)),
    ...items(resource, 'connectionDetails').flatMap((detail) => {
      const { type, name } = identifyDetail(detail.value)
      return [...ensure(detail, 'name', name), ...ensure(detail, 'type', type)]
    }),
    ...items(resource, 'readinessChecks')
      .flatMap((check) => child(check, 'matchCondition'))
      .flatMap((condition) => [...ensure(condition, 'status', READY.status), ...ensure(condition, 'type', READY.type)]),
  ]
}

function transformDefaults(transform: Part): TextEdit[] {
  return [
    ...child(transform, 'string').flatMap((settings) => ensure(settings, 'type', 'Format')),
    ...child(transform, 'math').flatMap((settings) => ensure(settings, 'type', 'Multiply')),
    ...items(transform, 'match', 'patterns').flatMap((pattern) => ensure(pattern, 'type', 'literal')),
  ]
}

export const writeDefaults: Stage = (composition) => [
  ...inputOf(composition).flatMap((input) => items(input, 'resources').flatMap(resourceDefaults)),
  ...patchesOf(composition).flatMap((patch) => items(patch, 'transforms').flatMap(transformDefaults)),
]

function mergePolicy({ value, node }: Part): TextEdit[] {
  const [policy, options] = [mapAt(value, 'policy'), mapAt(value, 'policy', 'mergeOptions')]
  if (policy?.mergeOptions === undefined) return []
  // Native mode never merged a Combine with the base.
  if (options === undefined || value.combine !== undefined || policy.toFieldPath !== undefined) {
    return removeEntry(Object.keys(policy).length === 1 ? node.at('policy') : node.at('policy', 'mergeOptions'))
  }
  const [name] = Object.entries(MERGE_POLICIES).find(
    ([, each]) => each && !each.keepMapValues === !options.keepMapValues && !each.appendSlice === !options.appendSlice,
  )!
  return setField(node, ['policy', 'toFieldPath'], name)
}

export const renamePolicies: Stage = (composition) => patchesOf(composition).flatMap(mergePolicy)

function withFloatVerbs(format: string): string {
  return format.replace(INTEGER_VERB, (verb, flags: string, index = '') =>
    verb === '%%' ? verb : `%${flags}.0${index}f`,
  )
}

/** The function reads whole numbers as float64, which `%d` does not print. */
function integerFormats(patch: Part): TextEdit[] {
  const combined = stringAt(patch.value, 'combine', 'string', 'fmt')
  if (combined !== undefined) {
    const format = withFloatVerbs(combined)
    const isFloat = stringAt(patch.value, 'type') !== 'CombineFromEnvironment'
    return format !== combined && isFloat ? replaceValue(patch.node.at('combine', 'string', 'fmt'), format) : []
  }
  const first = items(patch, 'transforms').find(({ value }) => value.type !== 'math')
  const format = first?.value.type === 'string' ? (stringAt(first.value, 'string', 'fmt') ?? '') : ''
  return first && withFloatVerbs(format) !== format
    ? insertItemBefore(first.node, { type: 'convert', convert: { toType: 'int64' } })
    : []
}

/** The function leaves all but one byte of a Join's last separator. */
function trimmedJoins(patch: Part): TextEdit[] {
  const transforms = items(patch, 'transforms')
  return transforms.flatMap(({ value }, index) => {
    const separator =
      stringAt(value, 'string', 'type') === 'Join' ? stringAt(value, 'string', 'join', 'separator') : undefined
    const [trim, next] = [separator?.slice(0, -1), transforms[index + 1]]
    if (!trim || stringAt(next?.value, 'string', 'trim') === trim) return []
    const transform = { type: 'string', string: { type: 'TrimSuffix', trim } }
    return next === undefined
      ? appendItem(patch.node, ['transforms'], transform)
      : insertItemBefore(next.node, transform)
  })
}

export const keepText: Stage = (composition) =>
  patchesOf(composition).flatMap((patch) => [...integerFormats(patch), ...trimmedJoins(patch)])
