import type { Catalog } from '../catalog/catalog.ts'
import { compositeTypeOf, isNative } from '../compose/definition.ts'
import { identify } from '../compose/functions/identify.ts'
import type { KnownFunction } from '../compose/functions/table.ts'
import { listAt, stringAt, valueAt, type Path } from '../go/path.ts'
import { isList, isMap, own, type Value } from '../go/value.ts'
import { typeOf } from '../kube/object.ts'
import {
  declaredField,
  isEmbeddedResource,
  preservesUnknown,
  propertiesOf,
  schemaAt,
  type Schema,
} from '../kube/schema/schema.ts'
import { kindOf } from '../simulate/server/kind.ts'
import { typeKey, type TypeRef } from '../trace/place.ts'
import { documentsOf, type Workspace } from '../workspace/workspace.ts'
import { MACHINERY_NOTES } from './schemas/definition.ts'
import { INPUT_NOTES } from './schemas/inputs.ts'
import { COMMON_KINDS, DOCUMENT_KINDS, TEMPLATE_KINDS } from './schemas/kinds.ts'
import { isProviderKind, looseManagedKind, managedKind } from './schemas/managed.ts'
import { noteAt, type Described, type Note, type Notes } from './schemas/notes.ts'
import { asObject, UNKNOWN_KIND } from './schemas/object.ts'

/** A place in a document: what may stand there, and what does. Either may be unknown. */
export interface Site {
  readonly schema: Schema | undefined
  readonly value: Value | undefined
  readonly note?: Note | undefined
  readonly notes: Notes
  /** The keys that lead here from the nearest whole object, as `Notes` spells them. */
  readonly trail: readonly string[]
  /** For a step's input, the function that reads it. */
  readonly reader?: KnownFunction | undefined
}

/** A site of plain data, or of a schema that is no Kubernetes object. */
export function siteOf(value: Value | undefined, described?: Described): Site {
  return { schema: described?.schema, notes: described?.notes ?? {}, value, trail: [] }
}

/** The site one step down, without looking into the kind of an object that stands there. */
export function childOf(site: Site, segment: Path[number]): Site {
  const [schema, value] = [schemaAt(site.schema, [segment]), valueAt(site.value, [segment])]
  const { notes } = site
  if (typeof segment === 'number') return { schema, value, notes, trail: site.trail, note: site.note }
  const trail = [...site.trail, declaredField(site.schema, segment) ? segment : '*']
  return { schema, value, notes, trail, note: noteAt(notes, trail) }
}

export function declaredKeys({ schema }: Site): string[] {
  return Object.keys(propertiesOf(schema) ?? {})
}

/** Whether the schema allows no keys but those that it declares. */
export function isClosed({ schema }: Site): boolean {
  return propertiesOf(schema) !== undefined && !preservesUnknown(schema) && !schema?.additionalProperties
}

/** The keys that a map may have, and those that it does have where any is allowed. */
export function keysOf(site: Site): string[] {
  const present = isMap(site.value) && !isClosed(site) ? Object.keys(site.value) : []
  return [...new Set([...declaredKeys(site), ...present])]
}

export function isListSite({ schema, value }: Site): boolean {
  return schema?.type === 'array' || (schema?.type === undefined && isList(value))
}

export function isMapSite({ schema, value, note }: Site): boolean {
  if (schema?.type !== undefined) return schema.type === 'object'
  return propertiesOf(schema) !== undefined || note?.holds !== undefined || isMap(value)
}

/** The values that a site takes. Empty when they cannot be listed. */
export function choicesOf({ schema, note }: Site): readonly Value[] {
  if (schema?.type === 'array') return []
  if (schema?.enum !== undefined) return listAt(schema, 'enum')
  return schema?.type === 'boolean' ? [true, false] : Object.keys(note?.choices ?? {})
}

const FIXED_KINDS = new Map(
  [...DOCUMENT_KINDS, ...COMMON_KINDS, ...TEMPLATE_KINDS].map((kind) => [typeKey(kind), kind]),
)

/** Finds the sites of a workspace's documents, through every object that is embedded in another. */
export class Sites {
  readonly workspace: Workspace
  readonly catalog: Catalog

  constructor(workspace: Workspace, catalog: Catalog) {
    this.workspace = workspace
    this.catalog = catalog
  }

  async object(value: Value | undefined): Promise<Site> {
    return siteOf(value, asObject(await this.describe(typeOf(isMap(value) ? value : {}))))
  }

  async at(from: Site, path: Path): Promise<Site> {
    let site = from
    for (const segment of path) {
      const child = childOf(site, segment)
      const { note, value } = child
      if (note?.holds === 'input') site = { ...(await this.input(site.value, value)), note }
      else if (note?.holds === 'object' || isEmbeddedResource(child.schema))
        site = { ...(await this.object(value)), note }
      else site = child
    }
    return site
  }

  private async input(step: Value | undefined, input: Value | undefined): Promise<Site> {
    const reader = identify(
      this.workspace,
      stringAt(step, 'functionRef', 'name') ?? '',
      isMap(input) ? input : undefined,
    )
    if (reader === undefined) return siteOf(input, asObject(UNKNOWN_KIND))
    const { about = '', notes = {} } = own(INPUT_NOTES, reader.name) ?? {}
    const schema = { ...(await reader.load()).INPUT.schema, description: about }
    return { ...siteOf(input, asObject({ schema, notes })), reader }
  }

  private async describe(type: TypeRef): Promise<Described> {
    if (type.kind === '') return { ...UNKNOWN_KIND, schema: { ...UNKNOWN_KIND.schema, properties: {} } }
    const fixed = FIXED_KINDS.get(typeKey(type))
    const definitions = this.workspace.documents.filter(({ role }) => role === 'xrd' || role === 'crd')
    const isV1 = documentsOf(this.workspace, 'composition').some((composition) => isNative(composition))
    const { schema = fixed?.schema, definedBy } = kindOf(type, definitions, isV1 ? 'v1' : 'v2')
    if (schema !== undefined) {
      const notes = definedBy === 'XRD' ? MACHINERY_NOTES : (fixed?.notes ?? {})
      return { schema: fixed ? { ...schema, description: fixed.about } : schema, notes }
    }
    const found = await this.catalog.lookup(type.apiVersion, type.kind)
    if ('facts' in found) return managedKind(found.facts)
    const isComposite = this.workspace.documents.some((document) => {
      const named = document.role === 'composition' ? compositeTypeOf(document) : typeOf(document.value)
      return ['composition', 'xr'].includes(document.role) && typeKey(named) === typeKey(type)
    })
    return isProviderKind(type) && !isComposite ? looseManagedKind(type.apiVersion) : UNKNOWN_KIND
  }
}
