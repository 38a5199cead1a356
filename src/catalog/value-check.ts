/** What a provider asks of one value. `says` is its error, with `{key}`, `{name}` and `{value}` left open. */
export type ValueRule =
  | { readonly oneOf: readonly string[]; readonly anyCase?: true; readonly says: string }
  | { readonly range: Bounds; readonly says: string }
  | { readonly length: Bounds; readonly says: string }
  | { readonly pattern: string; readonly says: string }
  /** The length of a CIDR block's prefix, which `says` has as `{bits}`. */
  | { readonly prefixBits: Bounds; readonly says: string }
  /** A name in the library of formats, which words its own errors. `bare` names the argument without its path. */
  | { readonly format: string; readonly bare?: true }

/** Inclusive. Null is no bound. */
export type Bounds = readonly [least: number | null, most: number | null]

/** A value passes when it meets any one of the rules. Otherwise each gives its error. */
export type ValueCheck = readonly ValueRule[]

/** One Terraform type's, by dotted path with no indexes. Those of a list or set are for its items. */
export type ValueChecks = Readonly<Record<string, readonly ValueCheck[]>>

/** `<family>-<service>.checks.json`, by Terraform type. Only validation loads it. */
export type ChecksPack = Readonly<Record<string, ValueChecks>>
