import { renderOnce, type Rendered } from '../compose/render/render-once.ts'
import type { File } from '../workspace/workspace.ts'
import { toFindings, type Finding } from './finding.ts'
import { execute, type Finished } from './run.ts'
import type { Settings } from './settings.ts'

export interface RenderResult extends Rendered {
  readonly findings: Finding[]
}

/** `render`, with its trace. */
export function traceRender(files: readonly File[], settings: Settings): Promise<Finished<Rendered>> {
  const { seed, startTime, runner } = settings
  return execute('render', files, settings, ({ workspace, root }) =>
    renderOnce({ workspace, seed, startTime, runner }, root),
  )
}

/** One reconcile of the first XR or claim, with no API server: what `crossplane composition render` gives. */
export async function render(files: readonly File[], settings: Settings): Promise<RenderResult> {
  const { result, error, diagnostics, run } = await traceRender(files, settings)
  return { ...(result ?? { composed: {}, results: [], error }), findings: toFindings(diagnostics, run.workspace.files) }
}
