import type { Change } from '../../go/diff.ts'
import type { Path } from '../../go/path.ts'
import type { ValueMap } from '../../go/value.ts'
import type { TypeRef } from '../place.ts'

/**
 * What one pass over a managed resource came to. `released` is the finalizer's removal once the cloud object is gone,
 * `observed` a new status or external name, and `drifted` a difference that the policies leave alone.
 */
export type ManagedSummary =
  | 'created'
  | 'updated'
  | 'deleted'
  | 'orphaned'
  | 'released'
  | 'late-initialized'
  | 'observed'
  | 'drifted'
  | 'waiting'
  | 'paused'
  | 'failed'
  | 'quiet'

export type CloudAction = 'create' | 'update' | 'delete'

/** What Terraform would do to one resource. Paths are in Terraform's names. */
export interface PlanDetail {
  readonly action: 'no-op' | 'create' | 'update' | 'replace'
  readonly changes: readonly Change[]
  /** The attributes as they will be. */
  readonly planned: ValueMap
  /** What is known only after apply. */
  readonly unknown: readonly Path[]
  /** The changes that force replacement. */
  readonly replacements: readonly { readonly path: Path }[]
}

/** One of Terraform's complaints about a resource's configuration. */
export interface ConfigProblem {
  readonly summary: string
  readonly detail: string
  readonly path: Path
}

/** The steps of a managed resource's reconcile, in the order in which they happen. */
export interface ProviderSteps {
  /** An initializer fills in the spec, the external name or a password. */
  readonly initialize: null
  /** Holds a `reference` for each field that is resolved, and then the request that saves them all. */
  readonly references: null
  /** A reference or a selector fills in `field` from objects of the kind `target`. */
  readonly reference: { readonly field: Path; readonly target: TypeRef }
  /** The resource's spec becomes Terraform arguments, written to `config` when they are new. */
  readonly connect: null
  /** State functions turn the `written` arguments into `values` before Terraform sees them. */
  readonly 'state-function': { readonly written: ValueMap; readonly values: ValueMap }
  /** An object is put in the cloud that no provider made. Unless it is `live`, we only assume that it exists. */
  readonly seed: { readonly id: string; readonly live: boolean }
  /** The Terraform CLI validates `config`. */
  readonly 'validate-config': { readonly problems: readonly ConfigProblem[] }
  /** Terraform reads the cloud, and writes `state` when that differs. */
  readonly refresh: null
  readonly plan: { readonly plan: PlanDetail }
  /** Observed values and the external name are saved in the resource. */
  readonly 'late-initialize': null
  /** Terraform writes to the cloud. When the cloud refuses, these are its words and the attribute at fault. */
  readonly 'cloud-write': {
    readonly action: CloudAction
    readonly refusal?: string
    readonly attribute?: string | undefined
  }
  /** The controller records a Kubernetes event. */
  readonly 'managed-event': { readonly type: 'Normal' | 'Warning'; readonly reason: string; readonly message: string }
  /** An asynchronous operation ends. It is a child of the round. */
  readonly operation: { readonly action: CloudAction }
}
