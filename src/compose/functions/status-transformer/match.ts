import { GoError } from '../../../go/error.ts'
import { compile, quoteMeta } from '../../../go/regexp.ts'
import { goType, isList, isMap, own, type ValueMap } from '../../../go/value.ts'
import { within } from '../../../go/within.ts'
import { refOf, type KubeObject } from '../../../kube/object.ts'
import { fixOf, replaceValue } from '../../../kube/yaml/edit.ts'
import { groupOf, inCluster } from '../../../trace/place.ts'
import type { SourceNode } from '../../../trace/source.ts'
import { listNames } from '../../../trace/wording.ts'
import type { RunFunctionRequest } from '../../function.ts'
import { EXTRA_RESOURCES_KEY } from '../context-keys.ts'
import { decodedCondition } from '../rules/condition.ts'
import type { RuleStep } from '../rules/steps.ts'
import type { ConditionMatcher, Matcher } from './input.ts'

/** What the groups of message patterns captured, by group name. */
export type Captures = Map<string, string>

export type Candidates = ReadonlyMap<string, KubeObject>

/** The objects that function-extra-resources left in the context, by the names that a matcher sees. */
export function extraResourcesIn(context: ValueMap | undefined): Candidates {
  const lists = own(context, EXTRA_RESOURCES_KEY)
  const found = new Map<string, KubeObject>()
  if (lists === undefined) return found
  if (!isMap(lists)) throw new GoError(`unexpected extra-resources type: ${goType(lists)}`)
  for (const [into, list] of Object.entries(lists)) {
    if (!isList(list)) throw new GoError(`unexpected extra-resources value type for ${into}: ${goType(list)}`)
    list.forEach((object, index) => {
      if (!isMap(object))
        throw new GoError(`unexpected extra-resources value type for ${into} [${index}]: ${goType(object)}`)
      const { apiVersion, kind, namespace, name } = refOf(object)
      found.set(['extra-resource', into, groupOf(apiVersion), kind, namespace, name].join('.'), object)
    })
  }
  return found
}

/** The objects that a matcher is about. */
export function subjectsOf(
  matcher: Matcher,
  node: SourceNode,
  step: RuleStep,
  { observed }: RunFunctionRequest,
  extras: Candidates,
): KubeObject[] {
  const candidates = new Map([...observed.resources].map(([name, { resource }]) => [name, resource]))
  if (matcher.includeExtraResources) for (const entry of extras) candidates.set(...entry)
  const chosen = new Set<string>()
  matcher.resources?.forEach(({ name = '' }, index) => {
    const pattern = within(`cannot compile resource key regex, resourcesIndex: ${index}`, () => compile(name))
    const matched = [...candidates.keys()].filter((key) => pattern.test(key))
    if (matched.length > 1 && candidates.has(name))
      reportUnanchored(name, matched, node.at('resources', index, 'name'), step)
    for (const key of matched) chosen.add(key)
  })
  const subjects = [...chosen].map((key) => candidates.get(key)!)
  if (matcher.includeCompositeAsResource) subjects.push(observed.composite?.resource ?? {})
  for (const object of subjects) step.read(inCluster(refOf(object)), object, ['status', 'conditions'])
  return subjects
}

function reportUnanchored(name: string, matched: readonly string[], node: SourceNode, step: RuleStep): void {
  const anchored = `^${quoteMeta(name)}$`
  step.report({
    code: 'name-pattern-too-wide',
    severity: 'warning',
    message: `${name} also matches ${listNames(matched.filter((key) => key !== name))}, because a name here is a pattern that may match anywhere. For that resource alone, write ${anchored}.`,
    source: node.range,
    fix: fixOf('Anchor the name', replaceValue(node, anchored)),
  })
}

/** Whether the subjects meet the matcher's conditions. What is captured on the way goes into `captures`. */
export function matches(
  { type, conditions = [] }: Matcher,
  subjects: readonly KubeObject[],
  captures: Captures,
): boolean {
  if (subjects.length === 0 || conditions.length === 0) return false
  const meets = (object: KubeObject) => (wanted: ConditionMatcher) => meetsCondition(object, wanted, captures)
  switch (type) {
    case 'AnyResourceMatchesAnyCondition':
      return subjects.some((object) => conditions.some(meets(object)))
    case 'AnyResourceMatchesAllConditions':
      return subjects.some((object) => conditions.every(meets(object)))
    case 'AllResourcesMatchAnyCondition':
      return subjects.every((object) => conditions.filter(meets(object)).length > 0)
    default:
      return subjects.every((object) => conditions.every(meets(object)))
  }
}

function meetsCondition(object: KubeObject, wanted: ConditionMatcher, captures: Captures): boolean {
  const { status, reason, message = '' } = decodedCondition(object, wanted.type ?? '')
  if ((wanted.reason ?? reason) !== reason || (wanted.status ?? status) !== status) return false
  if (wanted.message === undefined) return true
  const pattern = within('cannot compile message regex', () => compile(wanted.message!))
  const groups = pattern.find(message)
  groups?.slice(1).forEach((text, index) => captures.set(pattern.groupNames[index + 1] ?? '', text))
  return groups !== undefined
}
