import { loadRegexp, type RegexpModule } from '../../go/load-regexp.ts'
import type { PatchMode } from '../../trace/kinds/patches.ts'
import type { PatchSpec, ResourcesSpec, TransformSpec } from './spec.ts'

/** The mode whose behaviour to match, with the heavy libraries that the transforms at hand need. */
export interface Dialect {
  readonly mode: PatchMode
  readonly regexp: RegexpModule | undefined
  readonly hashes: typeof import('./transforms/hashes.ts') | undefined
}

function usesRegexp({ string, match }: TransformSpec): boolean {
  return string?.regexp !== undefined || (match?.patterns ?? []).some(({ regexp }) => regexp !== undefined)
}

function usesHash({ string }: TransformSpec): boolean {
  return /^To(Sha|Adler)/.test(string?.convert ?? '')
}

/** A dialect that can check and run the transforms of these patches. */
export async function loadDialect(mode: PatchMode, patches: readonly PatchSpec[]): Promise<Dialect> {
  const transforms = patches.flatMap((patch) => patch.transforms ?? [])
  const [regexp, hashes] = await Promise.all([
    transforms.some(usesRegexp) ? loadRegexp() : undefined,
    transforms.some(usesHash) ? import('./transforms/hashes.ts') : undefined,
  ])
  return { mode, regexp, hashes }
}

/** Every patch in the text, those of unused PatchSets too. */
export function writtenPatches({ patchSets = [], resources = [] }: ResourcesSpec): PatchSpec[] {
  return [...patchSets, ...resources].flatMap(({ patches }) => patches ?? [])
}
