import { functionOutputDocument } from '../compose/supplied/document.ts'
import { recordOutputs } from '../compose/supplied/record.ts'
import { runSimulation } from '../engine/simulate.ts'
import { writeYaml } from '../kube/yaml/write.ts'
import { stepsOfKind } from '../trace/step.ts'
import { withDistinctNames } from '../workspace/file.ts'
import type { File } from '../workspace/workspace.ts'
import { withFunctions, type Caller } from './grpc/index.ts'
import { portable } from './inputs/input.ts'

/** The files, and one more with what functions answered over gRPC, so that the page can tell the same story. */
export async function selfContained(caller: Caller): Promise<File[]> {
  const { files, terminal } = caller
  const { trace } = (await withFunctions(caller, (settings) => runSimulation(files, settings))).run
  const lacking = stepsOfKind(trace, 'function')
    .filter(({ detail }) => detail.matched === undefined && detail.response === undefined)
    .map(({ detail, message }) => `The page will lack the output of the step ${detail.step}: ${message}`)
  for (const note of new Set(lacking)) terminal.note(note)
  const documents = recordOutputs(trace).map((output) => writeYaml(functionOutputDocument(output), { asGiven: true }))
  const added = documents.length > 0 ? [{ name: 'function-output.yaml', text: documents.join('---\n') }] : []
  return withDistinctNames([...files.map(portable), ...added])
}
