import { compareStrings } from '../../../go/bytes.ts'
import { GoError } from '../../../go/error.ts'
import { valueAt, type Path } from '../../../go/path.ts'
import { goType, isList, isMap, jsonEqual, type Value, type ValueMap } from '../../../go/value.ts'
import { lookUp, parseFieldPath } from '../../../kube/fieldpath.ts'
import { hasLabels, nameOf, refOf, typeOf, type KubeObject } from '../../../kube/object.ts'
import { fixOf, replaceValue } from '../../../kube/yaml/edit.ts'
import { inCluster, objectKey, typeKey } from '../../../trace/place.ts'
import type { SourceRange } from '../../../trace/source.ts'
import type { Call, ResourceSelector } from '../../function.ts'
import { describeSelector, stubFix } from '../../stub.ts'
import type { Entry, Selector } from './sources.ts'
import { attempt, beginRule, type RuleStep } from './steps.ts'

/** Records an entry's choice among the objects that Crossplane found for it. */
export function select(
  { node, wanted }: Entry,
  context: string,
  call: Call,
  choose: (step: RuleStep) => readonly KubeObject[],
): readonly KubeObject[] {
  const step = beginRule(call.step, `Select ${wanted.kind}`, { type: 'select' }, node)
  const chosen = attempt(step, context, () => choose(step))
  for (const object of chosen) step.read(inCluster(refOf(object)), object)
  if (chosen.length === 0) step.end('skipped', 'nothing matches')
  return chosen
}

/** The first `maxMatch` objects in the selector's order. `typeName` names a type that cannot be sorted. */
export function firstSorted(
  objects: readonly KubeObject[],
  { sortByFieldPath, maxMatch }: Selector,
  typeName: (value: Value) => string,
): readonly KubeObject[] {
  const keyed = objects.map((object) => {
    const found = lookUp(object, parseFieldPath(sortByFieldPath || 'metadata.name'))
    return { object, key: 'value' in found ? found.value : null }
  })
  const [first, ...others] = keyed.map(({ key }) => key).filter((key) => key !== null)
  if (first !== undefined && keyed.length > 1) {
    const odd = others.find((key) => goType(key) !== goType(first))
    if (odd !== undefined) {
      throw new GoError(`cannot sort values of different types "${goType(first)}" and "${goType(odd)}"`)
    }
    if (typeof first === 'number') keyed.sort((a, b) => Number(a.key) - Number(b.key))
    else if (typeof first === 'string') keyed.sort((a, b) => compareStrings(textOf(a.key), textOf(b.key)))
    else throw new GoError(`unsupported type "${typeName(first)}" for sorting`)
  }
  return keyed.slice(0, maxMatch === undefined ? undefined : Number(maxMatch)).map(({ object }) => object)
}

/** The name of a value's `reflect.Kind`. */
export function goKind(value: Value): string {
  return isMap(value) ? 'map' : isList(value) ? 'slice' : goType(value)
}

function textOf(key: Value): string {
  return typeof key === 'string' ? key : ''
}

/** Where a field of a selected object was pasted, unless something has changed it since. */
export function pastedSource(object: KubeObject, path: Path, { workspace }: Call): SourceRange | undefined {
  const key = objectKey(refOf(object))
  const pasted = workspace.documents.findLast(({ value }) => objectKey(refOf(value)) === key)
  const same = pasted !== undefined && jsonEqual(valueAt(pasted.value, path), valueAt(object, path))
  return same ? pasted.source.at(...path).range : undefined
}

/** Explains why nothing was found, and offers the object's other version or a stub with the fields of `body`. */
export function reportNotFound(step: RuleStep, selector: ResourceSelector, body: ValueMap, call: Call): void {
  const { apiVersion, matchName } = selector
  const wanted = describeSelector(selector)
  const other = call.workspace.documents.find(
    ({ value }) =>
      typeKey(typeOf(value)) === typeKey(selector) &&
      value.apiVersion !== apiVersion &&
      (matchName === undefined ? hasLabels(value, selector.matchLabels ?? {}) : nameOf(value) === matchName),
  )
  const finding = { code: 'source-not-found', severity: 'error' } as const
  if (other !== undefined) {
    const message = `The function asks for ${wanted} as ${apiVersion}, and it is pasted as ${typeOf(other.value).apiVersion}. A cluster converts between versions, but render does not.`
    const fix = fixOf(`Change it to ${apiVersion}`, replaceValue(other.source.at('apiVersion'), apiVersion))
    step.report({ ...finding, message, fix })
    return
  }
  const aside = matchName === undefined ? ' policy.resolution: Optional does not cover a selector.' : ''
  step.report({
    ...finding,
    message: `The function needs ${wanted}, and there is none. Paste it, or start from a stub.${aside}`,
    fix: stubFix(selector, body, 'required', step.source?.file, call.workspace),
  })
}
