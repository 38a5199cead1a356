import { Catalog } from '../catalog/catalog.ts'
import { presetsNamed } from '../catalog/presets/select.ts'
import { findingsOf } from '../explain/findings.ts'
import type { Run } from '../explain/rule.ts'
import { Timeline } from '../explain/timeline.ts'
import { listAt } from '../go/path.ts'
import { RunLimit } from '../trace/allowance.ts'
import type { Diagnostic } from '../trace/diagnostic.ts'
import { Recorder } from '../trace/recorder.ts'
import type { Trace } from '../trace/step.ts'
import { loadWorkspace } from '../workspace/read.ts'
import { documentsOf, type File, type Workspace } from '../workspace/workspace.ts'
import type { Settings } from './settings.ts'

/** What the work of a run is given. */
export interface RunContext {
  readonly workspace: Workspace
  readonly catalog: Catalog
  readonly root: Recorder
  readonly settings: Settings
}

export interface Finished<Result> {
  readonly run: Run
  readonly diagnostics: readonly Diagnostic[]
  /** Undefined when the text is broken or the run was cut short. `error` then says why. */
  readonly result: Result | undefined
  readonly error: string | undefined
}

/** Reads the files, does `work` on them unless they are broken, and explains its trace. It never throws. */
export async function execute<Result>(
  mode: Run['mode'],
  files: readonly File[],
  settings: Settings,
  work: (context: RunContext) => Promise<Result>,
): Promise<Finished<Result>> {
  const workspace = await loadWorkspace(files, settings.parseCache)
  const root = Recorder.root()
  let catalog = new Catalog(settings.loadPack)
  const finish = (): Run => ({ mode, workspace, catalog, trace: root.trace, timeline: new Timeline(root.trace) })
  const broken = workspace.diagnostics.find(({ severity }) => severity === 'error')
  if (broken !== undefined) {
    return { run: finish(), diagnostics: firstOf(workspace.diagnostics), result: undefined, error: broken.message }
  }
  try {
    catalog = await catalogFor(workspace, settings)
    const result = await work({ workspace, catalog, root, settings })
    const run = finish()
    return { run, diagnostics: firstOf(await findingsOf(run)), result, error: undefined }
  } catch (fault) {
    const cause = causeOf(fault, root.trace)
    return { run: finish(), diagnostics: [cause], result: undefined, error: cause.message }
  }
}

const MAX_FINDINGS = 1000

/** No more findings than a person would read, or a page can list. No error gives way to a lesser finding. */
function firstOf(diagnostics: readonly Diagnostic[]): readonly Diagnostic[] {
  if (diagnostics.length <= MAX_FINDINGS) return diagnostics
  const errorsFirst = diagnostics.toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'))
  const message = `Only the first ${MAX_FINDINGS} of ${diagnostics.length} findings are given.`
  return [...errorsFirst.slice(0, MAX_FINDINGS), { code: 'limit', severity: 'info', message }]
}

/** Why a run was cut short, at the text that it was then working on. */
function causeOf(fault: unknown, { steps }: Trace): Diagnostic {
  let step = fault instanceof RunLimit ? fault.step : undefined
  while (step !== undefined && step.source === undefined) step = step.parent
  const source = (step ?? steps.findLast((each) => each.source !== undefined))?.source
  if (fault instanceof RunLimit) return { code: 'limit', severity: 'error', message: fault.message, source }
  const message = `Patchbay could not finish this run, through no fault of the input: ${String(fault)}`
  return { code: 'internal-error', severity: 'error', message, source }
}

/** The catalogue as a workspace sees it: with its CRDs, and the overlays of its Scenario's presets. */
export async function catalogFor(workspace: Workspace, { loadPack }: Settings): Promise<Catalog> {
  const names = listAt(documentsOf(workspace, 'scenario')[0]?.value, 'presets')
  const presets = await presetsNamed(names.filter((name) => typeof name === 'string'))
  return new Catalog(loadPack, {
    overlays: presets.flatMap(({ overlays = [] }) => overlays),
    crds: documentsOf(workspace, 'crd').map(({ value }) => value),
  })
}
