import { mapAt, valueAt } from '../../../go/path.ts'
import { compact } from '../../../go/value.ts'
import { insertItemBefore, removeEntry, setField } from '../../../kube/yaml/edit.ts'
import { indentAt, inFlow, inJson, lineBreakOf, lineEnd } from '../../../kube/yaml/layout.ts'
import type { YamlSource } from '../../../kube/yaml/source-node.ts'
import { writeFlow, writeYamlLines } from '../../../kube/yaml/write.ts'
import { fieldRange } from '../../../trace/source.ts'
import type { Stage } from './rewrite.ts'

const MOVED = ['patchSets', 'resources']

const PATCH_STEP = 'patch-and-transform'

const HEAD = {
  mode: 'Pipeline',
  pipeline: [
    {
      step: PATCH_STEP,
      functionRef: { name: 'function-patch-and-transform' },
      input: { apiVersion: 'pt.fn.crossplane.io/v1beta1', kind: 'Resources' },
    },
  ],
}

/** How far the fields of a step's input stand in from those of `spec`. */
const INPUT_INDENT = '    '

/** The fields of `spec` from the first that moves to the last, in the order written. */
function span(spec: YamlSource): { moved: YamlSource[]; between: YamlSource[] } {
  const starts = new Set(
    MOVED.map((key) => spec.at(key)).flatMap((field) => (field.exact ? [field.keyRange?.start] : [])),
  )
  const fields = spec.entries()
  const moves = (field: YamlSource): boolean => starts.has(field.keyRange?.start)
  const all = fields.slice(fields.findIndex(moves), fields.findLastIndex(moves) + 1)
  return { moved: all.filter(moves), between: all.filter((field) => !moves(field)) }
}

/** Takes away what the pipeline replaces. */
export const clearMode: Stage = ({ source }) =>
  ['mode', 'pipeline'].flatMap((key) => removeEntry(source.at('spec', key)))

/** Lifts a field from between `patchSets` and `resources`, so that the two can move as one with their comments. */
export const gather: Stage = ({ source }) => {
  const spec = source.at('spec') as YamlSource
  const { moved, between } = span(spec)
  if (between[0] === undefined || moved[0] === undefined) return []
  const { text } = spec.written
  const [field, first] = [fieldRange(between[0]), fieldRange(moved[0])]
  const lifted = inFlow(spec)
    ? `${text.slice(field.start, field.end)}, `
    : text.slice(field.start, lineEnd(text, field.end)) + lineBreakOf(text) + indentAt(text, first.start)
  return [{ range: { ...first, end: first.start }, text: lifted }, ...removeEntry(between[0])]
}

/** Puts `patchSets` and `resources`, as they are written, into the input of a new pipeline's one step. */
export const wrapInPipeline: Stage = ({ source }) => {
  const spec = source.at('spec') as YamlSource
  const ranges = span(spec).moved.map(fieldRange)
  if (ranges[0] === undefined) return []
  const range = { ...ranges[0], end: ranges.at(-1)!.end }
  const { text } = spec.written
  const body = text.slice(range.start, range.end)
  if (inFlow(spec)) {
    const [head, closers] = [writeFlow(HEAD, inJson(spec)), '}}]']
    return [{ range, text: `${head.slice(1, -closers.length - 1)}, ${body}${closers}` }]
  }
  const lines = [...writeYamlLines(HEAD, { asGiven: true }).map((line) => line.text), INPUT_INDENT]
  const head = lines.join(lineBreakOf(text) + indentAt(text, range.start))
  return [{ range, text: head + body.replace(/\n(?=[^\r\n])/g, `\n${INPUT_INDENT}`) }]
}

/** Crossplane 1.17's `spec.environment` becomes a step that loads it, and the function's own environment patches. */
export const moveEnvironment: Stage = ({ value, source }) => {
  const environment = mapAt(value, 'spec', 'environment')
  if (environment === undefined) return []
  const { patches, environmentConfigs, defaultData, policy } = environment
  // The function looks for its EnvironmentConfigs in every reconcile, so it has no `resolve` policy.
  const resolution = valueAt(policy, ['resolution'])
  const step = source.at('spec', 'pipeline', 0)
  const settings = compact({
    defaultData,
    environmentConfigs,
    policy: resolution === undefined ? undefined : { resolution },
  })
  const isLoaded = source.at('spec', 'pipeline', 1).exact
  if (patches !== undefined && !isLoaded && !step.at('input', 'environment').exact) {
    return setField(step, ['input', 'environment'], { patches })
  }
  if (Object.keys(settings).length === 0 || isLoaded) {
    return removeEntry(source.at('spec', 'environment'))
  }
  return insertItemBefore(step, {
    step: 'environment-configs',
    functionRef: { name: 'function-environment-configs' },
    input: { apiVersion: 'environmentconfigs.fn.crossplane.io/v1beta1', kind: 'Input', spec: settings },
  })
}
