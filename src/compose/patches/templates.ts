import { GoError } from '../../go/error.ts'
import type { Path } from '../../go/path.ts'
import type { SourceNode } from '../../trace/source.ts'
import { FieldWriter } from './field-writer.ts'
import { preparePatch, type Patch } from './patch.ts'
import { invalid, type Problem } from './problem.ts'
import type { ResourceSpec, ResourcesSpec } from './spec.ts'

/** Our own limit on the patches of one input, once PatchSets are inlined. */
const MAX_PATCHES = 50_000

/** One entry of `resources`, with its PatchSets inlined. */
export interface Template {
  readonly spec: ResourceSpec
  readonly node: SourceNode
  readonly patches: readonly Patch[]
}

/** A `type: PatchSet` entry that cannot be inlined. */
export class PatchSetError extends GoError {
  readonly problem: Problem

  constructor(message: string, path: Path, name: string, choices?: readonly string[]) {
    super(message)
    this.problem = invalid(path, name, message, choices)
  }
}

/** The templates of a valid input. Of two PatchSets with one name, the last counts. */
export function prepareTemplates({ patchSets = [], resources = [] }: ResourcesSpec, root: SourceNode): Template[] {
  const sets = new Map(
    patchSets.map(({ name = '', patches = [] }, set) => [
      name,
      patches.map((patch, index) => preparePatch(patch, root.at('patchSets', set, 'patches', index))),
    ]),
  )
  let count = 0
  return resources.map((spec, position) => {
    const node = root.at('resources', position)
    const patches = (spec.patches ?? []).flatMap((patch, index) => {
      const at = node.at('patches', index)
      if (patch.type !== 'PatchSet') return [preparePatch(patch, at)]
      const name = patch.patchSetName ?? ''
      const [set, path] = [sets.get(name), ['resources', position, 'patches', index, 'patchSetName']]
      if (set === undefined)
        throw new PatchSetError(`cannot find PatchSet by name ${name}`, path, name, [...sets.keys()])
      count += set.length
      if (count > MAX_PATCHES)
        throw new PatchSetError(`Patchbay's limit is ${MAX_PATCHES} patches from PatchSets`, path, name)
      return set.map((each) => ({ ...each, writer: new FieldWriter(), via: { name, source: at.range } }))
    })
    return { spec, node, patches }
  })
}
