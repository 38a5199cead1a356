import { GoError, goMessage, wrap } from '../../../go/error.ts'
import { validUtf8 } from '../../../go/bytes.ts'
import { formatValue } from '../../../go/fmt/index.ts'
import { withIntegers } from '../../../go/numbers.ts'
import type { Value } from '../../../go/value.ts'
import type { Recorder } from '../../../trace/recorder.ts'
import type { SourceNode } from '../../../trace/source.ts'
import type { Dialect } from '../dialect.ts'
import type { TransformSpec } from '../spec.ts'
import { applyTransform, transformTitle } from './index.ts'

/** A value as it lands in a document: whole numbers are int64, and text is valid UTF-8. */
export function throughJson(value: Value): Value {
  if (typeof value === 'number' && !Number.isFinite(value)) {
    throw new GoError(`cannot marshal value to JSON: json: unsupported value: ${formatValue(value)}`)
  }
  return typeof value === 'string' ? validUtf8(value) : withIntegers(value)
}

/** Runs transforms in turn, each as a step under `parent`. `node` is where the list was written. */
export function runTransforms(
  specs: readonly TransformSpec[],
  node: SourceNode,
  first: Value,
  dialect: Dialect,
  parent: Recorder,
): Value {
  return specs.reduce((input: Value, spec, index) => {
    const detail = { type: spec.type ?? '', spec, node: node.at(index), input }
    const step = parent.begin('transform', transformTitle(spec), detail, { source: detail.node.range })
    try {
      step.handle(input)
      const applied = step.metering(() => applyTransform(spec, input, dialect))
      step.detail = { ...detail, ...applied }
      return applied.output
    } catch (error) {
      step.end('failed', goMessage(error))
      throw wrap(`transform at index ${index} returned error`, error)
    }
  }, first)
}
