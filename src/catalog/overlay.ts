import { own } from '../go/value.ts'
import { nestedAttributes, type Attribute, type Attributes, type AttributeType } from './attribute.ts'
import type { Field, Fields, FieldType } from './field.ts'
import type { KindFacts } from './kind.ts'
import { capitalised, crdNameOf } from './names.ts'

/** Changes to the facts of every kind and version of one Terraform type. */
export interface Overlay {
  readonly type: string
  /** Top-level Terraform arguments to add to `forProvider` and `initProvider`, shaped as Upjet would generate them. */
  readonly addToSpec?: readonly string[]
  /** By dotted Terraform path with no indexes, such as `ingress.protocol`. An explicit `undefined` clears a fact. */
  readonly attributes?: Readonly<Record<string, Partial<Omit<Attribute, 'name'>>>>
  /** Replaces these facts whole. */
  readonly facts?: Partial<Pick<KindFacts, 'lateInit' | 'externalName' | 'nameInitializer' | 'defaultTags' | 'client'>>
}

/** Applies, in order, the overlays that name the kind's Terraform type. */
export function applyOverlays(facts: KindFacts, overlays: readonly Overlay[]): KindFacts {
  return overlays.filter((overlay) => overlay.type === facts.schema.type).reduce(applyOverlay, facts)
}

export function applyOverlay(facts: KindFacts, overlay: Overlay): KindFacts {
  const attributes = changeAttributes(facts.schema.attributes, overlay.attributes ?? {}, '')
  const added = (overlay.addToSpec ?? []).flatMap((name) => attributes.get(name) ?? []).map((a) => fieldOf(a, false))
  return {
    ...facts,
    ...overlay.facts,
    schema: { ...facts.schema, attributes },
    forProvider: withFields(facts.forProvider, added),
    initProvider: withFields(facts.initProvider, added),
    reconciledAs: facts.reconciledAs && applyOverlay(facts.reconciledAs, overlay),
  }
}

function changeAttributes(attributes: Attributes, changes: NonNullable<Overlay['attributes']>, at: string): Attributes {
  if (!Object.keys(changes).some((path) => path.startsWith(at))) return attributes
  const inside = (type: AttributeType, path: string): AttributeType => {
    if (type.kind === 'object') return { ...type, attributes: changeAttributes(type.attributes, changes, `${path}.`) }
    return 'of' in type ? { ...type, of: inside(type.of, path) } : type
  }
  return new Map(
    [...attributes].map(([name, attribute]) => [
      name,
      { ...attribute, type: inside(attribute.type, at + name), ...own(changes, at + name) },
    ]),
  )
}

function withFields(fields: Fields, added: readonly Field[]): Fields {
  const missing = added.filter((field) => !fields.has(field.name))
  return missing.length === 0 ? fields : new Map([...fields, ...missing.map((field) => [field.name, field] as const)])
}

function fieldOf(attribute: Attribute, nullWhenUnset: boolean): Field {
  const name = crdNameOf(attribute.name)
  const membersAreNullable = !attribute.block && nestedAttributes(attribute.type) !== undefined
  return {
    name,
    tfName: attribute.name,
    goName: capitalised(name),
    type: fieldTypeOf(attribute.type, membersAreNullable),
    embedded: false,
    nullWhenUnset,
    omitEmpty: true,
    required: false,
  }
}

function fieldTypeOf(type: AttributeType, membersAreNullable: boolean): FieldType {
  if ('of' in type) return { kind: type.kind === 'map' ? 'map' : 'list', of: fieldTypeOf(type.of, membersAreNullable) }
  if (type.kind === 'object') {
    const members = [...type.attributes.values()].filter((member) => !member.computed || member.optional)
    const fields = members.map((member) => fieldOf(member, membersAreNullable))
    return { kind: 'object', fields: new Map(fields.map((field) => [field.name, field])) }
  }
  return { kind: ({ string: 'string', number: 'number', bool: 'boolean', dynamic: 'any' } as const)[type.kind] }
}
