import { withFloats } from '../../go/numbers.ts'
import { listAt, mapAt, stringAt } from '../../go/path.ts'
import type { Value, ValueMap } from '../../go/value.ts'
import type { SourceNode } from '../../trace/source.ts'
import type { Document } from '../../workspace/workspace.ts'

/** An entry of a Composition's `spec.pipeline`. */
export interface PipelineStep {
  readonly name: string
  readonly index: number
  /** The name of its Function. */
  readonly functionName: string
  /** As the function receives it. */
  readonly input: ValueMap | undefined
  readonly value: Value
  readonly node: SourceNode
}

export function stepsOf(composition: Document): PipelineStep[] {
  return listAt(composition.value, 'spec', 'pipeline').map((value, index) => {
    const input = mapAt(value, 'input')
    return {
      name: stringAt(value, 'step') ?? '',
      index,
      functionName: stringAt(value, 'functionRef', 'name') ?? '',
      input: input && withFloats(input),
      value,
      node: composition.source.at('spec', 'pipeline', index),
    }
  })
}
