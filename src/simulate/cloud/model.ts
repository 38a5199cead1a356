import type { ResourceSchema } from '../../catalog/attribute.ts'
import type { Value, ValueMap } from '../../go/value.ts'

/**
 * A string in which `{name}` stands for the object's attribute of that name, `{account}` for the account, and `{#17}`
 * for 17 made-up hexadecimal digits (`{^17}` in upper case).
 */
export type Template = string

/** A value in which every string is a template, or a function that gives one from the object so far. */
export type Filler = Value | ((object: ValueMap) => Value | undefined)

/** What we know of a Terraform type beyond its schema. Paths are dotted Terraform names with no indexes. */
export interface Model {
  /** The ID, where the cloud chooses it. */
  readonly id?: Template
  /** What the cloud fills in where it is sent nothing, by path and in this order. */
  readonly values?: Readonly<Record<string, Filler>>
  /** The attributes that a read leaves null. With this list, any other that is unset reads as its zero value. */
  readonly nulls?: readonly string[]
  /** What the cloud keeps of the attributes that it is sent. It throws a `GoError` to refuse them. */
  readonly accept?: (sent: ValueMap) => ValueMap
  /** Arguments that the provider sets by further calls, once the object exists. Refusing one leaves the object behind. */
  readonly setAfterwards?: readonly string[]
  /** The provider does not read the object back after creating it, so the state holds the arguments as planned. */
  readonly createsBlind?: true
  /** Arguments that the provider's in-process client adds where the spec has none. */
  readonly injected?: ValueMap
  /** Connection details other than the sensitive attributes: each key with the path of its value. */
  readonly connection?: Readonly<Record<string, string>>
  /** The `forProvider` fields by which a user asks for a generated password, and names the Secret to put it in. */
  readonly password?: { readonly toggle: string; readonly secretRef: string }
}

/** An attribute of one type that objects of another type also write. */
export interface Sharing {
  readonly parent: string
  readonly attribute: string
  readonly child: string
  /** The child's attribute that names its parent. */
  readonly by: string
  /** The parent's attribute that `by` holds, when that is not the ID. */
  readonly parentKey?: string
  /** A child supplies items of a collection, entries of a map, or the whole value. */
  readonly form: 'items' | 'entries' | 'whole'
  /** The child's attribute that holds its share, or a function that gives it: undefined when it has none here. */
  readonly share: string | ((child: ValueMap) => Value | undefined)
  /** The members that tell items apart, when not all do. */
  readonly identity?: readonly string[]
  /** The cloud's error for an item that is there already. Without one, adding it again succeeds. */
  readonly duplicate?: string
}

/** The models of one of a cloud's services. */
export interface Service {
  readonly models: Readonly<Record<string, Model>>
  readonly sharing?: readonly Sharing[]
}

/** A Terraform type as the cloud serves it. */
export interface CloudType {
  readonly schema: ResourceSchema
  /** The first label of its API group, such as `ec2`. */
  readonly service: string
  /** Undefined when only the schema is known. */
  readonly model: Model | undefined
  /** The rows in which it is the parent or the child. */
  readonly sharing: readonly Sharing[]
  /** By attribute, the spellings in which an older provider reads values back. */
  readonly spellings: Readonly<Record<string, Readonly<Record<string, string>>>>
}
