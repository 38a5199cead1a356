import type { Call, FunctionResult, Resource, RunFunctionRequest } from '../../function.ts'
import type { Draft } from '../../patches/draft.ts'
import type { Program } from './program.ts'

/** One call of the function, and all that it has made so far. */
export interface Invocation {
  readonly request: RunFunctionRequest
  readonly call: Call
  readonly program: Program
  readonly observedXr: Draft
  readonly desiredXr: Draft
  readonly environment: Draft
  readonly desired: Map<string, Resource>
  readonly connectionDetails: Map<string, string>
  readonly results: FunctionResult[]
}

export function warn({ results }: Invocation, message: string): void {
  results.push({ severity: 'Warning', message, target: 'Composite' })
}
