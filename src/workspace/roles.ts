import { listAt, mapAt, stringAt } from '../go/path.ts'
import { annotation, nameOf, RESOURCE_NAME, typeOf, type KubeObject } from '../kube/object.ts'
import { groupOf, typeKey } from '../trace/place.ts'
import type { SourceNode } from '../trace/source.ts'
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

/** Gives each document the role of its file, or else the one that its content and the other documents imply. */
export function assignRoles(unsorted: readonly Unsorted[]): Document[] {
  const composites = new Set<string>()
  const credentials = new Set<string | undefined>()
  for (const { value } of unsorted) {
    const role = roleByType(value)
    if (role === 'composition') {
      const type = typeOf(mapAt(value, 'spec', 'compositeTypeRef') ?? {})
      composites.add(typeKey(type)).add(typeKey({ ...type, kind: type.kind.replace(/^X/, '') }))
      for (const step of listAt(value, 'spec', 'pipeline')) {
        for (const entry of listAt(step, 'credentials')) credentials.add(stringAt(entry, 'secretRef', 'name'))
      }
    } else if (role === 'xrd') {
      for (const names of ['names', 'claimNames']) {
        composites.add(`${stringAt(value, 'spec', names, 'kind')}.${stringAt(value, 'spec', 'group')}`)
      }
    }
  }
  function roleByContent(value: KubeObject): DocumentRole {
    const type = typeOf(value)
    if (type.apiVersion === '' && type.kind === '') return 'context'
    if (annotation(value, RESOURCE_NAME) !== undefined) return 'observed'
    if (composites.has(typeKey(type))) return 'xr'
    return typeKey(type) === 'Secret.' && credentials.has(nameOf(value)) ? 'credentials' : 'required'
  }
  return unsorted.map(({ value, source, role }) => ({
    role: role ?? roleByType(value) ?? roleByContent(value),
    value,
    source,
  }))
}
