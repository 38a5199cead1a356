import { tryTransforms, type Trial } from '../../compose/patches/lab.ts'
import type { Settings } from '../../engine/settings.ts'
import { isList, type Value, type ValueList } from '../../go/value.ts'
import { readYaml } from '../../kube/yaml/read.ts'
import { writeFlow, writeYaml } from '../../kube/yaml/write.ts'
import type { PatchMode } from '../../trace/kinds/patches.ts'
import { enclosing, type Step } from '../../trace/step.ts'
import { fileText } from '../../workspace/workspace.ts'
import { shownValue, type ShownValue } from '../steps/shown.ts'
import { stepOf, type Session } from '../worker/session.ts'

/** What is typed in the lab, as YAML: a value, and each transform of a chain. */
export interface Experiment {
  readonly value: string
  readonly transforms: readonly string[]
}

/** A value or an error. Undefined where the chain did not get that far. */
export type Cell = ShownValue | { readonly error: string } | undefined

export interface Outcome {
  /** For the input and then each transform, why its text cannot be read. */
  readonly unreadable: readonly (string | undefined)[]
  /** For the input, each transform, and what is written to the target. Empty while some text cannot be read. */
  readonly cells: Readonly<Record<PatchMode, readonly Cell[]>>
  /** The chain as a patch's `transforms` field. */
  readonly yaml: string | undefined
}

function read(text: string): { value: Value; error: string | undefined } {
  const { documents, diagnostics } = readYaml('lab', text)
  const error = diagnostics.find(({ severity }) => severity === 'error')?.message
  const several = documents.length > 1 ? 'Write one value, with no --- in it.' : undefined
  return { value: documents[0]?.value ?? null, error: error ?? several }
}

function cellsOf({ input, stages, result, error, failedAt }: Trial, length: number): Cell[] {
  const outputs = [...Array.from({ length }, (_, index) => stages[index]), result]
  const cells = outputs.map((output, index) =>
    index === failedAt ? { error: error! } : output && shownValue(output.value),
  )
  return [shownValue(input.value), ...cells]
}

export async function experiment(_settings: Settings, given: Experiment): Promise<Outcome> {
  const parts = [given.value, ...given.transforms].map(read)
  const unreadable = parts.map(({ error }) => error)
  if (unreadable.some(Boolean)) return { unreadable, cells: { native: [], function: [] }, yaml: undefined }
  const [value = null, ...transforms] = parts.map((part) => part.value)
  const inMode = async (mode: PatchMode): Promise<Cell[]> =>
    cellsOf(await tryTransforms(value, transforms, mode), transforms.length)
  const cells = { native: await inMode('native'), function: await inMode('function') }
  return { unreadable, cells, yaml: writeYaml({ transforms }, { asGiven: true }) }
}

/** Without the defaults that native mode adds, unless an alias keeps the text from being read alone. */
function transformsAsWritten({ run }: Session, { detail }: Step<'patch'>): ValueList {
  const { range, exact } = detail.node.at('transforms')
  const text = fileText(run.workspace, range.file)
  const column = range.start - text.lastIndexOf('\n', range.start) - 1
  const written = exact ? read(' '.repeat(column) + text.slice(range.start, range.end)).value : null
  return [written, detail.spec.transforms].find(isList) ?? []
}

export interface OpenedPatch extends Experiment {
  readonly title: string
  readonly mode: PatchMode
}

/** The patch that a step is, or is a part of. Its value is empty when it had no source to read. */
export function patch(session: Session, id: number): OpenedPatch | undefined {
  const step = enclosing(stepOf(session, id), 'patch')
  if (step === undefined) return undefined
  const { input, mode } = step.detail
  const transforms = transformsAsWritten(session, step).map((each) => writeYaml(each, { asGiven: true }).trimEnd())
  return { title: step.title, mode, value: input === undefined ? '' : writeFlow(input), transforms }
}
