import type { Path } from '../../go/path.ts'
import type { ValueMap } from '../../go/value.ts'
import type { SourceNode } from '../source.ts'
import type { ManagedSummary } from './provider.ts'

export type Verdict = 'settled' | 'failing' | 'looping' | 'unsettled'

export type ProblemType = 'unknown' | 'type' | 'required' | 'unsupported' | 'size' | 'duplicate' | 'rule' | 'invalid'

/** One reason why the API server refuses an object. */
export interface Problem {
  readonly type: ProblemType
  /** The offending field. It may be absent from the object. */
  readonly path: Path
  /** In the API server's words. */
  readonly message: string
}

interface PhaseDetail {
  /** Counts from 0. */
  readonly index: number
  /** Set when the phase ends. */
  readonly verdict?: Verdict
  /** How many rounds lay between the state that recurred and its return. */
  readonly period?: number | undefined
  /** Whether the next event came, by its `after`, before any state had recurred. */
  readonly interrupted?: boolean
}

export interface AdmissionDetail {
  readonly stage: 'prune' | 'default' | 'validate'
  /** The object that was examined. */
  readonly object: ValueMap
  /** The fields that were pruned or defaulted. */
  readonly paths: readonly Path[]
  readonly problems: readonly Problem[]
  /** The schema in force, and its `openAPIV3Schema` in the XRD or CRD. A kind may have neither. */
  readonly schema?: ValueMap | undefined
  readonly node?: SourceNode | undefined
  readonly definedBy?: 'XRD' | 'CRD' | undefined
}

/** The steps of a simulated cluster: run > phase > event or round > reconcile > request > admission. */
export interface ClusterSteps {
  readonly run: null
  readonly phase: PhaseDetail
  /**
   * The user applies a pasted object (`apply`), a pasted live object is put in place (`restore`), or a Scenario event
   * happens. `node` is the text of what is written: the object, or a `merge`.
   */
  readonly event: { readonly type: string; readonly node?: SourceNode | undefined }
  /** `number` counts from 1 across all phases. */
  readonly round: { readonly number: number }
  /** One pass of a controller over its subject, an object in the cluster. */
  readonly reconcile: {
    readonly controller: 'claim' | 'composite' | 'managed' | 'other'
    readonly summary?: ManagedSummary | undefined
  }
  /** One write request to a store. The API server records none for a request that changes and prunes nothing. */
  readonly request: {
    readonly verb: 'create' | 'update' | 'apply' | 'patch' | 'delete'
    readonly manager: string
    readonly subresource?: 'status' | undefined
  }
  /** A stage of admission that had something to do. `validate` is `skipped` when its problems were let through. */
  readonly admission: AdmissionDetail
}
