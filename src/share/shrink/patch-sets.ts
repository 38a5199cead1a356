import { listAt, stringAt, valueAt, type Path } from '../../go/path.ts'
import type { Value } from '../../go/value.ts'
import { removeEntry, replaceValue } from '../../kube/yaml/edit.ts'
import type { YamlDocument } from '../../kube/yaml/reader.ts'
import type { Cut } from './cut.ts'

/** For the spec and each pipeline step that has patch sets, a cut that writes their patches where they are used. */
export function patchSetCuts({ value, source }: YamlDocument): Cut[] {
  const inputs = listAt(value, 'spec', 'pipeline').map((_step, index): Path => ['spec', 'pipeline', index, 'input'])
  return [['spec'], ...inputs].flatMap((path) => {
    const [holder, node] = [valueAt(value, path), source.at(...path)]
    const sets = new Map(listAt(holder, 'patchSets').map((set) => [stringAt(set, 'name'), listAt(set, 'patches')]))
    if (sets.size === 0) return []
    const inlined = (patch: Value): readonly Value[] => sets.get(stringAt(patch, 'patchSetName')) ?? [patch]
    const edits = listAt(holder, 'resources').flatMap((resource, index) =>
      replaceValue(node.at('resources', index, 'patches'), listAt(resource, 'patches').flatMap(inlined)),
    )
    return [[...edits, ...removeEntry(node.at('patchSets'))]]
  })
}
