import type { Attribute, Attributes, AttributeType } from './attribute.ts'
import { groupName, type Group } from './families.ts'
import type { Field, Fields, FieldType, Reference } from './field.ts'
import type { KindFacts, ProviderFacts } from './kind.ts'
import { capitalised, fieldNameOf, refNameOf } from './names.ts'
import {
  AT_MOST_ONE,
  ATTRIBUTE_FLAGS,
  ATTRIBUTE_LETTERS,
  COLLECTION_LETTERS,
  EMBEDDED,
  FIELD_LETTERS,
  FORM_FLAGS,
  NOT_IN_TERRAFORM,
  SECRET_LETTERS,
  UNKNOWN_CONFLICTS,
  UNKNOWN_DEFAULT,
  type FieldExtras,
  type Form,
  type PackedKind,
  type Table,
} from './pack.ts'

export interface KindAddress {
  readonly provider: ProviderFacts
  readonly group: Group
  readonly kind: string
  readonly version: string
}

/** The version must be one of the scope's. A jet group takes any, and gets the oldest shape, as its blocks are lists. */
export function unpackKind(packed: PackedKind, address: KindAddress): KindFacts {
  const { provider, group, kind, version } = address
  const versions = packed.versions[group.scope]!
  const [watched] = Object.keys(versions)
  const shape = packed.shapes[versions[group.jet ? Object.keys(versions).sort()[0]! : version]!]!
  const fields = (form: Form): Fields => unpackFields(packed, shape.struct, form, address)
  const reconciledAs =
    group.jet || version === watched ? undefined : unpackKind(packed, { ...address, version: watched! })
  return {
    apiVersion: `${groupName(group)}/${version}`,
    kind,
    namespaced: group.scope === 'namespaced',
    generic: false,
    provider,
    schema: reconciledAs?.schema ?? {
      type: packed.type,
      version: packed.schemaVersion ?? 0,
      attributes: unpackAttributes(packed),
    },
    forProvider: fields('forProvider'),
    initProvider: fields('initProvider'),
    atProvider: fields('atProvider'),
    requiredParameters: shape.required ?? [],
    sensitivePaths: shape.sensitive ?? {},
    lateInit: { skip: shape.skip ?? [], skipIfInitialized: shape.skipIfInitialized ?? [] },
    externalName: packed.externalName,
    nameInitializer: packed.nameInitializer ?? false,
    defaultTags: packed.defaultTags ?? false,
    client: packed.client,
    timeouts: packed.timeouts ?? {},
    hooks: packed.hooks ?? [],
    deprecation: group.jet ? undefined : shape.deprecation,
    reconciledAs,
  }
}

interface Row<Extras> {
  readonly name: string
  readonly type: string
  readonly flags: string
  readonly extras: Extras | undefined
}

function rowsOf<Extras>([names, codes, extras]: Table<Extras>): Row<Extras>[] {
  if (names === '') return []
  const codeList = codes.split(' ')
  return names.split(' ').map((name, index) => {
    const [type = '', flags = ''] = codeList[index]!.split(':')
    return { name, type, flags, extras: extras?.[index] }
  })
}

function keyOf<Key extends string>(letters: Readonly<Record<Key, string>>, code: string): Key | undefined {
  return (Object.keys(letters) as Key[]).find((key) => letters[key] === code[0])
}

/** A block refers only to blocks before it, and equal blocks are one, so deeply repeated schemas stay small. */
function unpackAttributes(packed: PackedKind): Attributes {
  const blocks: Attributes[] = []
  function typeOf(code: string): AttributeType {
    const collection = keyOf(COLLECTION_LETTERS, code)
    if (collection !== undefined) return { kind: collection, of: typeOf(code.slice(1)) }
    const kind = keyOf(ATTRIBUTE_LETTERS, code)
    return kind === undefined ? { kind: 'object', attributes: blocks[Number(code)]! } : { kind }
  }
  for (const table of packed.blocks) {
    const attributes = rowsOf(table).map(({ name, type, flags, extras }): Attribute => {
      const known = (letter: string): boolean | undefined =>
        flags.includes(letter.toUpperCase()) ? undefined : flags.includes(letter)
      return {
        name,
        type: typeOf(type),
        block: flags.includes(ATTRIBUTE_FLAGS.block),
        required: known(ATTRIBUTE_FLAGS.required),
        optional: known(ATTRIBUTE_FLAGS.optional),
        computed: known(ATTRIBUTE_FLAGS.computed),
        sensitive: flags.includes(ATTRIBUTE_FLAGS.sensitive),
        deprecated: flags.includes(ATTRIBUTE_FLAGS.deprecated),
        forceNew: known(ATTRIBUTE_FLAGS.forceNew),
        default: flags.includes(UNKNOWN_DEFAULT) ? undefined : null,
        conflictsWith: flags.includes(UNKNOWN_CONFLICTS) ? undefined : [],
        ...(flags.includes(AT_MOST_ONE) && { maxItems: 1 }),
        ...extras,
      }
    })
    blocks.push(new Map(attributes.map((attribute) => [attribute.name, attribute])))
  }
  return blocks.at(-1)!
}

function unpackFields(packed: PackedKind, struct: number, form: Form, address: KindAddress): Fields {
  const letters = FORM_FLAGS[form]
  function typeOf(code: string): FieldType {
    const collection = keyOf(COLLECTION_LETTERS, code)
    if (collection !== undefined) return { kind: collection === 'map' ? 'map' : 'list', of: typeOf(code.slice(1)) }
    const secret = keyOf(SECRET_LETTERS, code)
    if (secret !== undefined) return { kind: 'secret', form: secret }
    const kind = keyOf(FIELD_LETTERS, code)
    return kind === undefined ? { kind: 'object', fields: unpackFields(packed, Number(code), form, address) } : { kind }
  }
  const rows = rowsOf(packed.structs[struct]!).filter((row) => !row.flags.includes(letters.absent))
  const fields = rows.map(({ name: tfName, type: code, flags, extras = {} }): Field => {
    const type = typeOf(code)
    const name = extras.name ?? fieldNameOf(tfName, type.kind === 'secret')
    const inSpec = form !== 'atProvider'
    return {
      name,
      tfName: flags.includes(NOT_IN_TERRAFORM) ? undefined : tfName,
      goName: extras.go ?? capitalised(name),
      type,
      embedded: flags.includes(EMBEDDED),
      nullWhenUnset: flags.includes(letters.nullWhenUnset),
      omitEmpty: !flags.includes(letters.keepsEmpty),
      required: flags.includes(letters.required),
      ...(inSpec && extras.default !== undefined && { default: extras.default }),
      ...(inSpec && extras.to !== undefined && { reference: referenceOf(name, type, extras, address) }),
    }
  })
  return new Map(fields.map((field) => [field.name, field]))
}

function referenceOf(name: string, type: FieldType, extras: FieldExtras, { group, version }: KindAddress): Reference {
  const [service, targetVersion, kind] = extras.to!.split('/') as [string, string, string]
  return {
    refName: extras.ref ?? refNameOf(name, type.kind === 'list'),
    selectorName: extras.selector ?? `${name}Selector`,
    apiVersion: `${groupName({ ...group, service })}/${group.jet ? version : targetVersion}`,
    kind,
    extractor: extras.by ?? { kind: 'externalName' },
  }
}
