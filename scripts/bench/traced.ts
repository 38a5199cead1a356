import { BUNDLED_SETTINGS } from '../../src/engine/bundled-packs.ts'
import { runSimulation } from '../../src/engine/simulate.ts'
import type { File } from '../../src/workspace/workspace.ts'

/** The library's `simulate`, with the trace that the page keeps. */
export function simulate(files: readonly File[]): ReturnType<typeof runSimulation> {
  return runSimulation(files, BUNDLED_SETTINGS)
}
