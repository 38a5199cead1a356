export type Verdict = 'settled' | 'failing' | 'looping' | 'unsettled'

/** The steps of a simulated cluster: run > phase > event or round > reconcile > request. */
export interface ClusterSteps {
  readonly run: null
  /** `index` counts from 0. The verdict is set when the phase ends. */
  readonly phase: { readonly index: number; readonly verdict?: Verdict }
  /** The user applies a pasted object, or a Scenario event happens. */
  readonly event: { readonly type: string }
  /** `number` counts from 1 across all phases. */
  readonly round: { readonly number: number }
  /** One pass of a controller over its subject, an object in the cluster. */
  readonly reconcile: { readonly controller: 'claim' | 'composite' | 'managed' | 'other' }
  /** One write request to a store. */
  readonly request: { readonly verb: 'create' | 'update' | 'apply' | 'patch' | 'delete'; readonly manager: string }
}
