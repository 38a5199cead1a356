import type { Path } from '../../go/path.ts'
import type { ObjectRef } from '../place.ts'

/** What one pass over a managed resource came to, in a word. `waiting` is for a reference or a running operation. */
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

/** The steps of a managed resource's reconcile. */
export interface ProviderSteps {
  /** An initializer fills in the spec or the external name. */
  readonly initialize: null
  /** A reference or a selector fills in `field`. */
  readonly reference: { readonly field: Path; readonly targets: readonly ObjectRef[] }
  /** The resource's spec becomes Terraform arguments, written to `config`. */
  readonly connect: null
  /** Terraform reads the cloud, and writes `state`. */
  readonly refresh: null
  /** Observed values are copied into the spec. */
  readonly 'late-initialize': null
  /** Terraform writes to the cloud. */
  readonly 'cloud-write': { readonly action: CloudAction }
  /** An asynchronous operation ends. It is a child of the round. */
  readonly operation: { readonly action: CloudAction }
}
