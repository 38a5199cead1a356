import { loadBundledPack } from './engine/bundled-packs.ts'
import { render as renderWith, type RenderResult } from './engine/render.ts'
import { DEFAULT_SEED, DEFAULT_START_TIME, type Settings } from './engine/settings.ts'
import type { File } from './workspace/workspace.ts'

export type { Finding } from './engine/finding.ts'
export type { RenderResult } from './engine/render.ts'
export type { File, Role } from './workspace/workspace.ts'

const SETTINGS: Settings = { seed: DEFAULT_SEED, startTime: DEFAULT_START_TIME, loadPack: loadBundledPack }

/** One reconcile of the first XR or claim, with no API server: what `crossplane composition render` gives. */
export function render(files: readonly File[]): Promise<RenderResult> {
  return renderWith(files, SETTINGS)
}
