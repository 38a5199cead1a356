import { join } from 'node:path'
import type { ValueMap } from '../../src/go/value.ts'
import { readText } from '../catalog/files.ts'

/** A call to AWS behind Terraform's back. */
export interface Call {
  readonly call: string
  readonly args: ValueMap
}

/** One resource's refresh, plan and apply. A state is a key of `states`, or null for none. */
interface RecordedStep {
  readonly resource: string
  readonly config: string
  readonly refreshed?: string | null
  readonly applied?: string | null
}

export interface Recording {
  /** The major version of the AWS provider. */
  readonly provider?: number
  readonly caveats?: readonly string[]
  readonly resources: Readonly<Record<string, { readonly type: string }>>
  readonly calls: readonly (readonly Call[])[]
  readonly rounds: readonly (readonly RecordedStep[])[]
  readonly configs: Readonly<Record<string, ValueMap>>
  readonly states: Readonly<Record<string, ValueMap>>
}

export function readRecording(folder: string): Recording {
  const read = (name: string): unknown => JSON.parse(readText(join(folder, name)))
  const scenario = read('scenario.json') as Omit<Recording, 'rounds'> & { rounds: { aws?: Call[] }[] }
  return { ...scenario, ...(read('recorded.json') as Recording), calls: scenario.rounds.map(({ aws = [] }) => aws) }
}
