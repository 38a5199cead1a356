import { Simulation, type Phase } from '../simulate/simulation.ts'
import type { File } from '../workspace/workspace.ts'
import { toFindings, type Finding } from './finding.ts'
import { execute, type Finished } from './run.ts'
import type { Settings } from './settings.ts'

export type { Phase }

export interface SimulateResult {
  /** Empty when the text is broken. */
  readonly phases: readonly Phase[]
  readonly findings: readonly Finding[]
}

/** The whole story, with its trace. */
export function runSimulation(files: readonly File[], settings: Settings): Promise<Finished<Phase[]>> {
  return execute('simulate', files, settings, async (context) => (await Simulation.play(context)).phases)
}

/** The whole story, on a simulated API server, providers and cloud. */
export async function simulate(files: readonly File[], settings: Settings): Promise<SimulateResult> {
  const { result, diagnostics, run } = await runSimulation(files, settings)
  return { phases: result ?? [], findings: toFindings(diagnostics, run.workspace.files) }
}
