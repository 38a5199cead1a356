import { GoError } from '../../../go/error.ts'
import type { TemplateFailure } from '../../../trace/kinds/templates.ts'

/** Ends the function with a Fatal result. The message is the real function's. */
export class Refusal extends GoError {
  constructor(
    message: string,
    readonly failure: TemplateFailure,
  ) {
    super(message)
  }
}
