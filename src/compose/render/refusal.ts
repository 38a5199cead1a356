import { GoError } from '../../go/error.ts'
import type { Diagnostic } from '../../trace/diagnostic.ts'

/** Input that `render` turns down before it reconciles: the real command's message, and what we tell the user. */
export class Refusal extends GoError {
  readonly diagnostic: Diagnostic

  constructor(message: string, diagnostic: Omit<Diagnostic, 'severity'>) {
    super(message)
    this.diagnostic = { ...diagnostic, severity: 'error' }
  }
}
