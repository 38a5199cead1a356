import type { Path } from '../../go/path.ts'
import type { ValueMap } from '../../go/value.ts'
import type { ObjectRef } from '../place.ts'
import type { SourceNode } from '../source.ts'
import type { ResourceSelector, RunFunctionRequest, RunFunctionResponse } from './protocol.ts'

/** Something that a reconcile has to say. It is an event of the XR, and one of `render`'s results. */
export interface ComposeEvent {
  readonly severity: 'Normal' | 'Warning'
  readonly reason: string
  readonly message: string
}

export interface ComposedResource {
  /** As the XR's conditions spell it. */
  readonly name: string
  readonly ready: boolean
  readonly synced: boolean
}

export interface FunctionDetail {
  /** The pipeline step's name, its position, and where it was written. */
  readonly step: string
  readonly index: number
  readonly node: SourceNode
  /** The name of its Function. */
  readonly name: string
  /** The function that we took it for, such as `function-auto-ready`, and the version that we match. */
  readonly matched: { readonly name: string; readonly version: string } | undefined
  readonly request: RunFunctionRequest
  /** Absent when the function was not run, or crashed. */
  readonly response?: RunFunctionResponse
  /** The function asked for resources and was called again, so this response was thrown away. */
  readonly superseded?: boolean
  /** An earlier pipeline step that we could not run. The request lacks whatever that step would have added. */
  readonly after: string | undefined
}

/** The steps of an XR's reconcile: reconcile > function > resource, then an `apply` for each composed resource. */
export interface CompositeSteps {
  /** `render` puts pasted objects in its store, makes a claim into an XR, or applies the XRD's defaults. */
  readonly load: null
  /** The XR's Composition is settled. `candidates` names those among which Crossplane would pick at random. */
  readonly select: { readonly composition?: ValueMap; readonly node?: SourceNode; readonly candidates?: string[] }
  /** One call of a pipeline step's function. */
  readonly function: FunctionDetail
  /** A function's input does not fit its type. `known` lists the right names when the field at `path` is unknown. */
  readonly input: { readonly path: Path; readonly node: SourceNode; readonly known: readonly string[] | undefined }
  /** A pipeline step's Secret is read. */
  readonly credential: { readonly name: string; readonly secret: ObjectRef }
  /** Crossplane looks up the resources that a pipeline step or its function asked for under `name`. */
  readonly require: { readonly name: string; readonly selector: ResourceSelector; readonly found: number }
  /** The making of one desired resource. Its subject is that resource in `desired`. */
  readonly resource: { readonly name: string }
  /** A desired resource gets its name, namespace, labels and owner. Its subject is that resource in `desired`. */
  readonly adopt: { readonly name: string }
  /** A resource that is no longer desired is deleted. Its subject is the object. */
  readonly collect: { readonly name: string }
  /**
   * A desired resource goes to the store, as `object`. It reads the resource from `desired`, and its subject is the
   * object in the cluster.
   */
  readonly apply: { readonly name: string; readonly object: ValueMap }
  /** The status that the pipeline desired for the XR goes to the store. */
  readonly 'apply-status': null
  /** Connection details go to the Secret of an XR or a claim. */
  readonly publish: null
  /** The reconcile ends by setting the XR's conditions. `resources` is empty when it failed before composing. */
  readonly conditions: { readonly events: readonly ComposeEvent[]; readonly resources: readonly ComposedResource[] }
  /** A claim's spec goes to its XR, or the XR's status to the claim. */
  readonly sync: { readonly to: 'composite' | 'claim' }
}
