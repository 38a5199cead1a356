import { stringAt } from '../../go/path.ts'
import { compact, type ValueMap } from '../../go/value.ts'
import type { ObjectRef } from '../../trace/place.ts'
import { documentsOf, type Document } from '../../workspace/workspace.ts'
import type { Control } from '../control.ts'

/** A `FunctionOutput` document: what `crossplane render` printed for a pipeline cut off after one step. */
export interface FunctionOutput {
  /** The pipeline step's name. */
  readonly step: string
  /** The XR that it is for, as `Kind` or `Kind/name`. Without it, any XR whose pipeline has the step. */
  readonly composite?: string | undefined
  /** The first round in which it holds. Without it, all. */
  readonly fromRound?: number | undefined
  /** The resources that the function marked as not ready, which the output cannot tell from those that it left alone. */
  readonly notReady?: readonly string[] | undefined
  readonly output: string
}

export function functionOutputDocument({ step, composite, fromRound, notReady, output }: FunctionOutput): ValueMap {
  const round = fromRound === undefined ? undefined : BigInt(fromRound)
  return compact({
    apiVersion: 'patchbay/v1',
    kind: 'FunctionOutput',
    step,
    composite,
    fromRound: round,
    notReady,
    output,
  })
}

function firstRound({ value }: Document): number {
  return typeof value.fromRound === 'bigint' ? Number(value.fromRound) : 1
}

/** The output that stands for a step in this round: of those that have begun, the one that began last. */
export function suppliedFor({ workspace, round }: Control, xr: ObjectRef, step: string): Document | undefined {
  return documentsOf(workspace, 'supplied')
    .filter((document) => {
      const composite = stringAt(document.value, 'composite') ?? xr.kind
      const isForXr = composite === xr.kind || composite === `${xr.kind}/${xr.name}`
      return document.value.step === step && isForXr && firstRound(document) <= round
    })
    .sort((a, b) => firstRound(a) - firstRound(b))
    .at(-1)
}
