/** The steps of function-go-templating. */
export interface TemplateSteps {
  /** One execution of a step's templates, with the text that it printed. */
  readonly template: { readonly output: string }
}
