import { listAt, mapAt, stringAt } from '../go/path.ts'
import {
  annotation,
  controllerOf,
  nameOf,
  namespaceOf,
  RESOURCE_NAME,
  typeOf,
  type KubeObject,
} from '../kube/object.ts'
import { groupOf, typeKey } from '../trace/place.ts'
import type { SourceNode } from '../trace/source.ts'
import { nearestName } from '../trace/wording.ts'
import type { Document, DocumentRole, Role } from './workspace.ts'

export interface Unsorted {
  readonly value: KubeObject
  readonly source: SourceNode
  /** The role of its file. */
  readonly role: Role | undefined
}

const ROLE_BY_TYPE = new Map<string, DocumentRole>([
  ['Composition.apiextensions.crossplane.io', 'composition'],
  ['CompositeResourceDefinition.apiextensions.crossplane.io', 'xrd'],
  ['Function.pkg.crossplane.io', 'functions'],
  ['CustomResourceDefinition.apiextensions.k8s.io', 'crd'],
])

const ROLE_BY_OWN_KIND = new Map<string, DocumentRole>([
  ['Scenario', 'scenario'],
  ['FunctionOutput', 'supplied'],
])

function roleByType(value: KubeObject): DocumentRole | undefined {
  const type = typeOf(value)
  return groupOf(type.apiVersion) === 'patchbay' ? ROLE_BY_OWN_KIND.get(type.kind) : ROLE_BY_TYPE.get(typeKey(type))
}

/** What the Compositions and XRDs say about the other documents. */
interface Hints {
  /** The type keys of XRs and claims. */
  readonly composites: Set<string>
  /** The API groups of XRs. */
  readonly groups: Set<string>
  /** The names of the Secrets that steps take as credentials. */
  readonly credentials: Set<string | undefined>
}

function hintsOf(unsorted: readonly Unsorted[]): Hints {
  const hints: Hints = { composites: new Set(), groups: new Set(), credentials: new Set() }
  for (const { value } of unsorted) {
    const role = roleByType(value)
    if (role === 'composition') {
      const type = typeOf(mapAt(value, 'spec', 'compositeTypeRef') ?? {})
      hints.composites.add(typeKey(type))
      hints.groups.add(groupOf(type.apiVersion))
      for (const step of listAt(value, 'spec', 'pipeline')) {
        for (const entry of listAt(step, 'credentials')) hints.credentials.add(stringAt(entry, 'secretRef', 'name'))
      }
    } else if (role === 'xrd') {
      for (const names of ['names', 'claimNames']) {
        hints.composites.add(`${stringAt(value, 'spec', names, 'kind')}.${stringAt(value, 'spec', 'group')}`)
      }
    }
  }
  return hints
}

/** An unnamed entry of `spec.resources` leaves no annotation, only its owner. */
function isComposed(value: KubeObject, { composites }: Hints): boolean {
  return annotation(value, RESOURCE_NAME) !== undefined || composites.has(typeKey(typeOf(controllerOf(value) ?? {})))
}

/** The XRs and claims among objects that have no role yet. The surest kind of evidence that finds any is used. */
function compositesAmong(objects: readonly KubeObject[], hints: Hints, given: boolean): KubeObject[] {
  const { composites, groups } = hints
  const free = objects.filter((value) => !isComposed(value, hints))
  const hasKnownType = (value: KubeObject, prefix = ''): boolean => composites.has(prefix + typeKey(typeOf(value)))
  const known = free.filter((value) => hasKnownType(value) || hasKnownType(value, 'X'))
  if (known.length > 0 || given) return known
  // A live XR that is composed by one that was not pasted.
  const nested = objects.filter((value) => hasKnownType(value))
  const names = new Set(nested.map(nameOf))
  const outermost = nested.filter((value) => !names.has(stringAt(controllerOf(value), 'name') ?? ''))
  if (nested.length > 0) return outermost.length > 0 ? outermost : nested
  // A claim whose kind only the missing XRD could tell.
  const kinds = [...composites].map((key) => key.split('.')[0]!)
  const stems = new Set(kinds.map((kind) => /^(?:X|Composite)(.+)/.exec(kind)?.[1]?.toLowerCase()))
  const claim = free.find((value) => {
    const { apiVersion, kind } = typeOf(value)
    if (!groups.has(groupOf(apiVersion))) return false
    return stems.has(kind.toLowerCase()) || (namespaceOf(value) !== undefined && nearestName(kind, kinds) === undefined)
  })
  return claim === undefined ? [] : [claim]
}

/** Gives each document the role of its file, or else the one that its content and the other documents imply. */
export function assignRoles(unsorted: readonly Unsorted[]): Document[] {
  const hints = hintsOf(unsorted)
  const open = unsorted.filter(({ value, role }) => (role ?? roleByType(value)) === undefined).map(({ value }) => value)
  const given = unsorted.filter(({ role }) => role === 'xr').map(({ value }) => value)
  const composites = new Set([...given, ...compositesAmong(open, hints, given.length > 0)])
  const referenced = new Set(
    [...composites]
      .flatMap((xr) => [...listAt(xr, 'spec', 'resourceRefs'), ...listAt(xr, 'spec', 'crossplane', 'resourceRefs')])
      .map((ref) => `${stringAt(ref, 'kind')} ${stringAt(ref, 'name')}`),
  )
  function roleByContent(value: KubeObject): DocumentRole {
    const type = typeOf(value)
    if (type.apiVersion === '' && type.kind === '') return 'context'
    if (composites.has(value)) return 'xr'
    if (isComposed(value, hints) || referenced.has(`${type.kind} ${nameOf(value)}`)) return 'observed'
    return typeKey(type) === 'Secret.' && hints.credentials.has(nameOf(value)) ? 'credentials' : 'required'
  }
  return unsorted.map(({ value, source, role }) => ({
    role: role ?? roleByType(value) ?? roleByContent(value),
    value,
    source,
  }))
}
