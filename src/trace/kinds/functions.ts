import type { TypeRef } from '../place.ts'
import type { SourceNode } from '../source.ts'

/** What a `rule` step decided. */
export type RuleDetail =
  /** auto-ready looked at a resource. `explicit` means that an earlier step had already decided. */
  | { readonly type: 'ready'; readonly name: string; readonly ready: boolean; readonly explicit: boolean }
  /** An entry asks Crossplane for objects. */
  | ({ readonly type: 'request' } & TypeRef)
  /** An entry takes its share of the objects that came. */
  | { readonly type: 'select' }
  /** The selected objects go into the context under `key`. */
  | { readonly type: 'context'; readonly key: string }
  | { readonly type: 'sequence' }
  /** An entry of a sequence. The resources `held` wait for the entry `waitsFor`, whose `unready` are not Ready. */
  | {
      readonly type: 'hold'
      readonly held: readonly string[]
      readonly waitsFor: { readonly pattern: string; readonly node: SourceNode } | undefined
      readonly unready: readonly string[]
      /** Whether the XR is kept from turning Ready meanwhile. */
      readonly resetsReadiness: boolean
    }
  | { readonly type: 'usage' }
  | { readonly type: 'filter'; readonly removed: readonly string[] }
  | { readonly type: 'hook' }
  | { readonly type: 'matcher' }
  /** A hook sets a condition or raises an event. */
  | { readonly type: 'outcome' }
  /** A pattern, a duration or a message of the input is read. It is recorded only when it fails. */
  | { readonly type: 'expression' }

/** The steps inside the functions that have no patches or templates. */
export interface FunctionSteps {
  /** One entry of a function's input, or one resource that the function looks at. */
  readonly rule: RuleDetail
}
