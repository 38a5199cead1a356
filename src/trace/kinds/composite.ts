import type { Path } from '../../go/path.ts'
import type { ValueMap } from '../../go/value.ts'
import type { SourceNode } from '../source.ts'

/** The steps of an XR's reconcile: reconcile > function > resource, then an `apply` for each composed resource. */
export interface CompositeSteps {
  /** One call of a pipeline step's function. */
  readonly function: { readonly step: string; readonly name: string }
  /** A function's input does not fit its type. `known` lists the right names when the field at `path` is unknown. */
  readonly input: { readonly path: Path; readonly node: SourceNode; readonly known: readonly string[] | undefined }
  /** The making of one desired resource. Its subject is that resource in `desired`. */
  readonly resource: { readonly name: string }
  /**
   * A desired resource goes to the store, as `object`. It reads the resource from `desired`, and its subject is the
   * object in the cluster.
   */
  readonly apply: { readonly name: string; readonly object: ValueMap }
}
