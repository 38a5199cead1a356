import type { ValueMap } from '../../go/value.ts'
import type { KubeObject } from '../../kube/object.ts'
import type { SourceNode } from '../../trace/source.ts'

/** An object by its identity, or by its name in the Composition. */
export type Target =
  | { readonly kind: string; readonly name: string; readonly namespace?: string | undefined }
  | { readonly resource: string }

/** What happens in an event. */
export type Action =
  | { readonly type: 'apply'; readonly object: KubeObject }
  | { readonly type: 'patch' | 'status' | 'cloudPatch'; readonly target: Target; readonly merge: ValueMap }
  | { readonly type: 'delete' | 'cloudDelete'; readonly target: Target }
  | { readonly type: 'restartProvider' }

export type ScenarioEvent = Action & {
  /** The event waits for this many rounds of the phase before it, and not for that phase's verdict. */
  readonly after?: number | undefined
  /** The value under the event's type. */
  readonly source: SourceNode
}

/** A cloud object that exists before the run. */
export interface CloudSeed {
  readonly type: string
  readonly id: string
  readonly attributes: ValueMap
  readonly source: SourceNode
}

/** The Scenario document. A setting that a preset or the Compositions may decide is undefined unless it was written. */
export interface Scenario {
  readonly crossplane: 'v1' | 'v2' | undefined
  readonly providers: 'simulated' | 'none'
  /** `lenient` stores a write of the user's that the API server would refuse. */
  readonly admission: 'strict' | 'lenient'
  readonly client: 'sdk' | 'cli' | undefined
  readonly schedule: 'inTurn' | 'observeFirst'
  readonly upjet: {
    readonly applyStateFuncToParams?: boolean | undefined
    readonly externalNameWrite?: 'always' | 'ifEmpty' | undefined
  }
  /** As written. The provider knows which names exist. */
  readonly presets: readonly string[]
  readonly cloud: readonly CloudSeed[]
  readonly events: readonly ScenarioEvent[]
  /** Undefined when the workspace has no Scenario. */
  readonly source: SourceNode | undefined
}

/** The words that each setting takes. */
export const CHOICES = {
  crossplane: ['v2', 'v1'],
  providers: ['simulated', 'none'],
  admission: ['strict', 'lenient'],
  client: ['sdk', 'cli'],
  schedule: ['inTurn', 'observeFirst'],
  externalNameWrite: ['always', 'ifEmpty'],
} as const

export const DEFAULT_SCENARIO: Scenario = {
  crossplane: undefined,
  providers: 'simulated',
  admission: 'strict',
  client: undefined,
  schedule: 'inTurn',
  upjet: {},
  presets: [],
  cloud: [],
  events: [],
  source: undefined,
}

/** How many rounds a phase may take. */
export const MAX_ROUNDS = 100
export const MAX_EVENTS = 200
