import type { Value } from '../go/value.ts'

/** A Terraform resource type. Names are Terraform's own, in snake case. */
export interface ResourceSchema {
  readonly type: string
  readonly version: number
  readonly attributes: Attributes
}

/** Attributes and nested blocks alike, in name order. The `timeouts` block is left out. */
export type Attributes = ReadonlyMap<string, Attribute>

export type AttributeType =
  | { readonly kind: 'string' | 'number' | 'bool' | 'dynamic' }
  | { readonly kind: 'list' | 'set' | 'map'; readonly of: AttributeType }
  | { readonly kind: 'object'; readonly attributes: Attributes }

/** A fact that is `undefined` could not be learned. It does not mean "no". */
export interface Attribute {
  readonly name: string
  readonly type: AttributeType
  /** Written as a nested block. A list or set of objects that is not one is "attributes as blocks". */
  readonly block: boolean
  readonly required: boolean | undefined
  readonly optional: boolean | undefined
  readonly computed: boolean | undefined
  readonly sensitive: boolean
  readonly deprecated: boolean
  readonly forceNew: boolean | undefined
  /** `null` when there is known to be none. */
  readonly default: Value | undefined
  /** Paths as the provider spells them (`name_prefix`, `rule.0.prefix`). Its error names the first that is set. */
  readonly conflictsWith: readonly string[] | undefined
  readonly exactlyOneOf?: readonly string[]
  readonly atLeastOneOf?: readonly string[]
  readonly requiredWith?: readonly string[]
  readonly minItems?: number
  readonly maxItems?: number
  /** Names in the plan's library of functions. Absent where we know of none. */
  readonly stateFunc?: string
  readonly diffSuppress?: string
  readonly setHash?: string
}

/** The members of an object, or of the objects in a collection. */
export function nestedAttributes(type: AttributeType): Attributes | undefined {
  if (type.kind === 'object') return type.attributes
  return 'of' in type ? nestedAttributes(type.of) : undefined
}
