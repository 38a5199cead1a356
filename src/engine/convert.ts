import { isNative } from '../compose/definition.ts'
import { caveatsOf } from '../compose/native/to-pipeline/caveats.ts'
import { toPipeline } from '../compose/native/to-pipeline/index.ts'
import { choose } from '../compose/render/choose.ts'
import { nameOf } from '../kube/object.ts'
import { applyEdits } from '../kube/yaml/apply-edits.ts'
import type { TextEdit } from '../trace/diagnostic.ts'
import { documentsOf, type File } from '../workspace/workspace.ts'
import { compareModes, type Comparison } from './compare-modes.ts'
import { traceRender } from './render.ts'
import type { Settings } from './settings.ts'

export interface Conversion {
  /** One for each native Composition. */
  readonly edits: readonly TextEdit[]
  /** Undefined when no XR uses a converted Composition. */
  readonly comparison: Comparison | undefined
  /** How the pipeline will differ on a cluster, in ways that one reconcile need not show. */
  readonly caveats: readonly string[]
  /** Why there are no edits. */
  readonly error: string | undefined
}

/** Turns each `spec.resources` Composition into a pipeline, then renders the first XR both ways and compares. */
export async function convert(files: readonly File[], settings: Settings): Promise<Conversion> {
  const { run, result, error } = await traceRender(files, settings)
  const { workspace, trace } = run
  const refuse = (reason: string | undefined): Conversion => ({
    edits: [],
    comparison: undefined,
    caveats: [],
    error: reason,
  })
  if (result === undefined) return refuse(error)
  const compositions = documentsOf(workspace, 'composition').filter((each) => isNative(each))
  if (compositions.length === 0) return refuse('No Composition here has spec.resources.')
  const edits: TextEdit[] = []
  for (const composition of compositions) {
    const edit = toPipeline(composition, workspace)
    if (edit === undefined) {
      return refuse(
        `The text of ${nameOf(composition.value)} cannot be edited in place. Write its spec.resources out, with no alias or merge key.`,
      )
    }
    edits.push(edit)
  }
  const used = choose(workspace)?.composition
  const isObserved = documentsOf(workspace, 'observed').length > 0
  const comparison =
    used !== undefined && isNative(used)
      ? {
          composition: nameOf(used.value),
          ...(await compareModes({ result, trace }, applyEdits(workspace.files, edits), isObserved, settings)),
        }
      : undefined
  return { edits, comparison, caveats: [...new Set(compositions.flatMap(caveatsOf))], error: undefined }
}
