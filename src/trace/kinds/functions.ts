/** The steps inside the functions that have no patches or templates. */
export interface FunctionSteps {
  /** One entry of a function's input: a sequence, a filter, a hook or a request for resources. */
  readonly rule: null
}
