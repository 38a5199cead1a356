import { nestedFields, type Field, type Fields, type Reference } from '../../catalog/field.ts'
import type { KindFacts } from '../../catalog/kind.ts'
import { compareStrings } from '../../go/bytes.ts'
import { mapAt, stringAt, valueAt, type Path } from '../../go/path.ts'
import { isList, isMap, type ValueMap } from '../../go/value.ts'
import { controllerOf, hasLabels, nameOf, namespaceOf, type KubeObject } from '../../kube/object.ts'

/** A field that has a reference or a selector beside it. */
export interface Site {
  readonly field: Field
  readonly reference: Reference
  /** The object that holds the three, and its path in the resource. */
  readonly holder: ValueMap
  readonly at: Path
  /** As the generated resolver spells it in errors. */
  readonly goPath: string
}

/** Every field of a resource that has a reference or a selector, in the order in which they are resolved. */
export function sitesOf(resource: KubeObject, { forProvider, initProvider }: KindFacts): Site[] {
  return [
    ...sitesIn(resource, forProvider, ['spec', 'forProvider'], 'mg.Spec.ForProvider'),
    ...sitesIn(resource, initProvider, ['spec', 'initProvider'], 'mg.Spec.InitProvider'),
  ]
}

function sitesIn(object: KubeObject, fields: Fields, at: Path, goPath: string): Site[] {
  const holder = mapAt(object, ...at)
  if (holder === undefined) return []
  const sites: Site[] = []
  for (const field of fields.values()) {
    const { reference, name } = field
    if (reference !== undefined && (reference.refName in holder || reference.selectorName in holder)) {
      sites.push({ field, reference, holder, at, goPath: `${goPath}.${field.goName}` })
    }
    const value = holder[name]
    const members = value === undefined ? undefined : nestedFields(field.type)
    if (members === undefined) continue
    const inner = `${goPath}.${field.goName}`
    if (!isList(value)) sites.push(...sitesIn(object, members, [...at, name], inner))
    else {
      const item = `${inner}[i${goPath.split('.').length}]`
      sites.push(...value.flatMap((_, index) => sitesIn(object, members, [...at, name, index], item)))
    }
  }
  return sites
}

export function selectorOf({ holder, reference }: Site): ValueMap | undefined {
  return mapAt(holder, reference.selectorName)
}

/** A selector that always resolves discards the references that it once wrote. */
export function refsOf(site: Site): ValueMap[] {
  if (isAlways(selectorOf(site))) return []
  const refs = site.holder[site.reference.refName]
  return (isList(refs) ? refs : [refs]).filter(isMap)
}

function isAlways(refOrSelector: ValueMap | undefined): boolean {
  return stringAt(refOrSelector, 'policy', 'resolve') === 'Always'
}

/** A field that has a value is resolved again only under `resolve: Always`. */
export function needsResolving(site: Site): boolean {
  const [selector, refs] = [selectorOf(site), refsOf(site)]
  if (selector === undefined && refs.length === 0) return false
  const current = valueAt(site.holder, [site.field.name]) ?? ''
  const isSet = current !== '' && (!isList(current) || current.length > 0)
  return !isSet || (selector === undefined ? refs.some(isAlways) : isAlways(selector))
}

/** Where a reference or a selector looks. Undefined for a cluster-scoped resource's. */
export function namespaceFor(refOrSelector: ValueMap, resource: KubeObject): string | undefined {
  const namespace = namespaceOf(resource)
  return namespace && (stringAt(refOrSelector, 'namespace') || namespace)
}

/** The candidates that a resource's selector matches, by name. */
export function selected(selector: ValueMap, resource: KubeObject, candidates: readonly KubeObject[]): KubeObject[] {
  const namespace = namespaceFor(selector, resource)
  const labels = mapAt(selector, 'matchLabels') ?? {}
  const controller = stringAt(controllerOf(resource), 'uid')
  const sameController = (target: KubeObject): boolean =>
    controller !== undefined && stringAt(controllerOf(target), 'uid') === controller
  return candidates
    .filter((target) => namespaceOf(target) === namespace && hasLabels(target, labels))
    .filter((target) => selector.matchControllerRef !== true || sameController(target))
    .sort((a, b) => compareStrings(nameOf(a), nameOf(b)))
}
