import type { Attribute } from './attribute.ts'
import type { Extractor } from './field.ts'
import type { KindFacts, ProviderFacts } from './kind.ts'

/** `<family>.json`, such as `aws.json`. */
export interface FamilyPack {
  readonly provider: ProviderFacts
  /** A service is an API group's first label. Each has a pack. */
  readonly services: readonly string[]
}

/** `<family>.kinds.json`: by service and kind, the Terraform type and each scope's versions, the watched one first. */
export type KindsPack = Readonly<
  Record<string, Readonly<Record<string, readonly [type: string, cluster: string[], namespaced: string[]]>>>
>

/** `<family>-<service>.json`: both scopes of one API group. */
export interface ServicePack {
  readonly kinds: Readonly<Record<string, PackedKind>>
  /** Managed resource kinds that Terraform does not back. */
  readonly others: readonly string[]
}

export type Scope = 'cluster' | 'namespaced'

export interface PackedKind extends Pick<KindFacts, 'externalName' | 'client'> {
  readonly type: string
  readonly schemaVersion?: number
  readonly nameInitializer?: true
  readonly defaultTags?: true
  readonly timeouts?: KindFacts['timeouts']
  readonly hooks?: KindFacts['hooks']
  /** Indexes in `shapes` by version, the watched version first. */
  readonly versions: Readonly<Partial<Record<Scope, Readonly<Record<string, number>>>>>
  readonly shapes: readonly PackedShape[]
  /** The last block is the resource's own. */
  readonly blocks: readonly Table<AttributeExtras>[]
  readonly structs: readonly Table<FieldExtras>[]
}

export interface PackedShape extends Partial<KindFacts['lateInit']> {
  readonly struct: number
  readonly required?: readonly string[]
  readonly sensitive?: KindFacts['sensitivePaths']
  readonly deprecation?: string
}

/**
 * The members of a block or struct: their Terraform names, then a `type:flags` code for each, both joined by spaces,
 * then rarer facts by position. A struct repeats its block's names nearly word for word, which gzip stores once.
 * A type is a letter for each collection around it, then a letter for a primitive or the index of another table.
 */
export type Table<Extras> = readonly [names: string, codes: string, extras?: Readonly<Record<number, Extras>>]

export const COLLECTION_LETTERS = { list: 'L', set: 'S', map: 'M' } as const
export const ATTRIBUTE_LETTERS = { string: 's', number: 'n', bool: 'b', dynamic: 'a' } as const
export const FIELD_LETTERS = { string: 's', number: 'n', integer: 'i', boolean: 'b', any: 'a' } as const
export const SECRET_LETTERS = { key: 'k', keys: 'l', whole: 'w' } as const

/** A letter means true, and its capital means unknown. */
export const ATTRIBUTE_FLAGS = {
  required: 'r',
  optional: 'o',
  computed: 'c',
  forceNew: 'f',
  block: 'b',
  sensitive: 's',
  deprecated: 'd',
} as const
export const UNKNOWN_DEFAULT = 'V'
export const UNKNOWN_CONFLICTS = 'K'
export const AT_MOST_ONE = '1'

export type AttributeExtras = Partial<Omit<Attribute, 'name' | 'type' | keyof typeof ATTRIBUTE_FLAGS>>

/** One table stands for a struct's three forms. Each has its own letters for a member. */
export const FORM_FLAGS = {
  forProvider: { absent: 'f', keepsEmpty: 'j', nullWhenUnset: 'n', required: 'r' },
  initProvider: { absent: 'i', keepsEmpty: 'J', nullWhenUnset: 'N', required: 'R' },
  atProvider: { absent: 'a', keepsEmpty: 'k', nullWhenUnset: 'm', required: 'q' },
} as const
export type Form = keyof typeof FORM_FLAGS
export const NOT_IN_TERRAFORM = '-'
export const EMBEDDED = 'e'

export interface FieldExtras {
  /** Only where the names do not follow by rule. */
  readonly name?: string
  readonly go?: string
  readonly ref?: string
  readonly selector?: string
  /** A reference's target, as `service/version/Kind`. */
  readonly to?: string
  readonly by?: Extractor
  readonly default?: string
}
