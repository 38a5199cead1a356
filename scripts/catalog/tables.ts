import type { Attribute, Attributes, AttributeType } from '../../src/catalog/attribute.ts'
import { parseGroup } from '../../src/catalog/families.ts'
import { nestedFields, type Field, type Fields, type FieldType } from '../../src/catalog/field.ts'
import { capitalised, fieldNameOf, refNameOf, tfNameOf } from '../../src/catalog/names.ts'
import * as pack from '../../src/catalog/pack.ts'

/** Distinct values in the order first met. */
export class Interned<Item> {
  readonly items: Item[] = []
  readonly #indexes = new Map<string, number>()

  indexOf(item: Item): number {
    const key = JSON.stringify(item)
    if (!this.#indexes.has(key)) this.#indexes.set(key, this.items.push(item) - 1)
    return this.#indexes.get(key)!
  }
}

interface Row<Extras> {
  readonly name: string
  readonly type: string
  readonly flags: readonly (string | false)[]
  readonly extras: Extras
}

function tableOf<Extras extends object>(rows: readonly Row<Extras>[]): pack.Table<Extras> {
  const names = rows.map((row) => row.name).join(' ')
  const codes = rows.map((row) => `${row.type}:${row.flags.filter(Boolean).join('')}`.replace(/:$/, '')).join(' ')
  const extras = rows.flatMap((row, index) =>
    JSON.stringify(row.extras) === '{}' ? [] : [[index, row.extras] as const],
  )
  return extras.length === 0 ? [names, codes] : [names, codes, Object.fromEntries(extras)]
}

export function packBlock(attributes: Attributes, blocks: Interned<pack.Table<pack.AttributeExtras>>): number {
  function typeCode(type: AttributeType): string {
    if ('of' in type) return pack.COLLECTION_LETTERS[type.kind] + typeCode(type.of)
    return type.kind === 'object' ? String(packBlock(type.attributes, blocks)) : pack.ATTRIBUTE_LETTERS[type.kind]
  }
  const rows = [...attributes.values()].map((attribute) => attributeRow(attribute, typeCode(attribute.type)))
  return blocks.indexOf(tableOf(rows))
}

function attributeRow(attribute: Attribute, type: string): Row<pack.AttributeExtras> {
  const { name, conflictsWith, exactlyOneOf, atLeastOneOf, requiredWith, minItems, maxItems } = attribute
  const flags = Object.entries(pack.ATTRIBUTE_FLAGS).map(
    ([fact, letter]) =>
      attribute[fact as keyof Attribute] !== false &&
      (attribute[fact as keyof Attribute] ? letter : letter.toUpperCase()),
  )
  return {
    name,
    type,
    flags: [
      ...flags,
      attribute.default === undefined && pack.UNKNOWN_DEFAULT,
      conflictsWith === undefined && pack.UNKNOWN_CONFLICTS,
      maxItems === 1 && pack.AT_MOST_ONE,
    ],
    extras: {
      default: attribute.default ?? undefined,
      conflictsWith: conflictsWith?.length ? conflictsWith : undefined,
      exactlyOneOf,
      atLeastOneOf,
      requiredWith,
      minItems,
      maxItems: maxItems === 1 ? undefined : maxItems,
      stateFunc: attribute.stateFunc,
      diffSuppress: attribute.diffSuppress,
      setHash: attribute.setHash,
    },
  }
}

type Forms<Item> = Partial<Record<pack.Form, Item>>
const FORMS = Object.keys(pack.FORM_FLAGS) as pack.Form[]

export function packStruct(forms: Forms<Fields>, structs: Interned<pack.Table<pack.FieldExtras>>): number {
  const members = new Map<string, Forms<Field>>()
  for (const form of FORMS) {
    for (const field of forms[form]?.values() ?? []) {
      const key = [field.name, field.tfName, typeCode(field.type, () => 0)].join()
      members.set(key, { ...members.get(key), [form]: field })
    }
  }
  const rows = [...members.values()].map((member) => {
    const inner = Object.entries(member).map(([form, field]) => [form, nestedFields(field.type)] as const)
    return fieldRow(member, () => packStruct(Object.fromEntries(inner), structs))
  })
  return structs.indexOf(tableOf(rows.sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name))))
}

function typeCode(type: FieldType, struct: () => number): string {
  if ('of' in type) return pack.COLLECTION_LETTERS[type.kind] + typeCode(type.of, struct)
  if (type.kind === 'secret') return pack.SECRET_LETTERS[type.form]
  return type.kind === 'object' ? String(struct()) : pack.FIELD_LETTERS[type.kind]
}

function fieldRow(member: Forms<Field>, struct: () => number): Row<pack.FieldExtras> {
  const field = Object.values(member)[0]!
  const { name, goName, type, reference } = field
  const tfName = field.tfName ?? tfNameOf(name)
  const formFlags = FORMS.flatMap((form): (string | false)[] => {
    const [own, letters] = [member[form], pack.FORM_FLAGS[form]]
    if (own === undefined) return [letters.absent]
    return [
      !own.omitEmpty && letters.keepsEmpty,
      own.nullWhenUnset && letters.nullWhenUnset,
      own.required && letters.required,
    ]
  })
  const unless = (usual: string, actual: string | undefined): string | undefined =>
    actual === usual ? undefined : actual
  const [group = '', version] = reference?.apiVersion.split('/') ?? []
  return {
    name: tfName,
    type: typeCode(type, struct),
    flags: [...formFlags, field.embedded && pack.EMBEDDED, field.tfName === undefined && pack.NOT_IN_TERRAFORM],
    extras: {
      name: unless(fieldNameOf(tfName, type.kind === 'secret'), name),
      go: unless(capitalised(name), goName),
      to: reference && `${parseGroup(group)!.service}/${version}/${reference.kind}`,
      by: reference?.extractor.kind === 'externalName' ? undefined : reference?.extractor,
      ref: unless(refNameOf(name, type.kind === 'list'), reference?.refName),
      selector: unless(`${name}Selector`, reference?.selectorName),
      default: field.default,
    },
  }
}
