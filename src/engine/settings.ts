import type { FunctionRunner } from '../compose/control.ts'
import type { ParseCache } from '../workspace/read.ts'

/** All that the engine takes from outside. With the same settings, the same files give the same result anywhere. */
export interface Settings {
  /** Fixes generated names, IDs and the values of random template functions. */
  readonly seed: string
  /** When the run begins, in milliseconds since 1970. */
  readonly startTime: number
  /** Gives the parsed JSON of a file in the catalogue's folder, by its name without the extension. */
  readonly loadPack: (name: string) => Promise<unknown>
  /** Spares a run the parsing of files that have not changed since the last. It never changes a result. */
  readonly parseCache?: ParseCache
  /** Runs functions outside the engine. */
  readonly runner?: FunctionRunner | undefined
}

/** The time that `crossplane render` stamps on its conditions. */
export const DEFAULT_START_TIME: number = Date.UTC(2024, 0, 1)
export const DEFAULT_SEED = 'patchbay'
