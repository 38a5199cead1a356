import type { ResourceSchema } from './attribute.ts'
import type { ExternalName } from './external-name.ts'
import type { Fields } from './field.ts'

export interface ProviderFacts {
  /** Terraform's local name, which prefixes its types: `aws`, `google`, `azurerm`. */
  readonly name: string
  /** For `required_providers`. */
  readonly source: string
  readonly version: string | undefined
  /** The Crossplane provider and release that the facts describe: `provider-upjet-aws v2.6.0`. */
  readonly release: string | undefined
}

type Operation = 'create' | 'read' | 'update' | 'delete'

/** One version of one managed resource kind. */
export interface KindFacts {
  readonly apiVersion: string
  readonly kind: string
  readonly namespaced: boolean
  /** Worked out from a pasted CRD, so Terraform's names are derived by rule and its flags are unknown. */
  readonly generic: boolean
  readonly provider: ProviderFacts
  readonly schema: ResourceSchema

  readonly forProvider: Fields
  readonly initProvider: Fields
  readonly atProvider: Fields
  /** Top-level CRD names that `forProvider` or `initProvider` must set when the policies create or update. */
  readonly requiredParameters: readonly string[]
  /** Terraform path to field path, as Upjet spells both: `user[*].password` to `user[*].passwordSecretRef`. */
  readonly sensitivePaths: Readonly<Record<string, string>>
  /** Dotted Go names. `skipIfInitialized` applies only when `initProvider` sets the field. */
  readonly lateInit: { readonly skip: readonly string[]; readonly skipIfInitialized: readonly string[] }

  /** Read it with the functions of `external-name.ts`. */
  readonly externalName: ExternalName
  /** An empty external name becomes `metadata.name`. */
  readonly nameInitializer: boolean
  /** The `crossplane-*` tags are written into `spec.forProvider.tags`. */
  readonly defaultTags: boolean
  readonly client: 'sdk' | 'framework' | 'cli' | undefined
  /** Those that the provider's configuration sets, in seconds. */
  readonly timeouts: Readonly<Partial<Record<Operation, number>>>
  /** Go code of the Crossplane provider that acts on this kind, and that the catalogue cannot hold as data. */
  readonly hooks: readonly ('connectionDetails' | 'injector' | 'customDiff' | 'conversion')[]

  /** The CRD's warning, when this version is deprecated. */
  readonly deprecation: string | undefined
  /** The version that the controller watches, when it is another. The API server converts to it first. */
  readonly reconciledAs: KindFacts | undefined
}

export type Lookup =
  /** `aliasOf` is set for a `*.aws.jet.crossplane.io` group: `facts` then describe today's kind. */
  | { readonly status: 'known'; readonly facts: KindFacts; readonly aliasOf?: string }
  /** The kind exists, but not in this version. `facts` describe the version that the controller watches. */
  | { readonly status: 'unknown-version'; readonly facts: KindFacts; readonly versions: readonly string[] }
  /** The group is an Upjet provider's. `kinds` are those that we know in it, perhaps none. */
  | { readonly status: 'unknown-kind'; readonly kinds: readonly string[] }
  | { readonly status: 'not-terraform' }
  /** The pack could not be loaded. Looking up again retries. */
  | { readonly status: 'unavailable'; readonly reason: string }

/** A kind's served versions in one API group, the preferred one first. */
export interface KindListing {
  readonly group: string
  readonly kind: string
  readonly type: string
  readonly versions: readonly string[]
}
