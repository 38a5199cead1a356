import type { Formula } from './formula.ts'

/**
 * The members of one Go struct by their CRD names, in the order of Terraform's names as Upjet generates them.
 * Refs and selectors are in `Field.reference`.
 */
export type Fields = ReadonlyMap<string, Field>

export type FieldType =
  /** `number` is Go's float64, and `integer` its int64. */
  | { readonly kind: 'string' | 'number' | 'integer' | 'boolean' | 'any' }
  | { readonly kind: 'list' | 'map'; readonly of: FieldType }
  | { readonly kind: 'object'; readonly fields: Fields }
  /** Points at one key of a Secret, at a list of keys, or at a whole Secret that is read as a map. */
  | { readonly kind: 'secret'; readonly form: 'key' | 'keys' | 'whole' }

export interface Field {
  /** As in the CRD: `vpcId`, `passwordSecretRef`. */
  readonly name: string
  /** `vpc_id`; for a secret, the argument that it fills. Undefined when the field never reaches Terraform. */
  readonly tfName: string | undefined
  /** `VPCID`. Exact for fields that a reference or a late-init filter names or passes through; else only capitalised. */
  readonly goName: string
  readonly type: FieldType
  /** An object in the CRD that Terraform holds as a list of one. */
  readonly embedded: boolean
  /** The `tf` tag lacks `omitempty`, so Terraform is given `null` when the field is unset. */
  readonly nullWhenUnset: boolean
  /** The `json` tag has `omitempty`. Without it, late initialization keeps zero values. */
  readonly omitEmpty: boolean
  /** The CRD's OpenAPI schema requires it, whatever the management policies. See also `KindFacts.requiredParameters`. */
  readonly required: boolean
  /** The CRD's default, which the API server fills in. */
  readonly default?: string
  readonly reference?: Reference
}

export interface Reference {
  /** The sibling fields, such as `vpcIdRef` and `vpcIdSelector`. On a list field the first holds a list. */
  readonly refName: string
  readonly selectorName: string
  /** The target, in the scope of the kind that refers to it. */
  readonly apiVersion: string
  readonly kind: string
  readonly extractor: Extractor
}

/** How the value is read from the target. */
export type Extractor =
  | { readonly kind: 'externalName' }
  /** Terraform names, from `status.atProvider` or `spec.forProvider`. The resource's ID is the observation `id`. */
  | { readonly kind: 'observation' | 'parameter'; readonly path: string }
  /** Over `external_name` and `observation`, which is `status.atProvider` in Terraform's names. */
  | { readonly kind: 'formula'; readonly formula: Formula }
  | { readonly kind: 'unknown'; readonly name: string }

/** The members of an object, or of the objects in a list or map. */
export function nestedFields(type: FieldType): Fields | undefined {
  if (type.kind === 'object') return type.fields
  return 'of' in type ? nestedFields(type.of) : undefined
}
