/** The steps of an XR's reconcile: reconcile > function > resource, then an `apply` for each composed resource. */
export interface CompositeSteps {
  /** One call of a pipeline step's function. */
  readonly function: { readonly step: string; readonly name: string }
  /** The making of one desired resource. Its subject is that resource in `desired`. */
  readonly resource: { readonly name: string }
  /** A desired resource goes to the store. It reads the resource from `desired`, and its subject is the object. */
  readonly apply: { readonly name: string }
}
