import { withValueAt } from '../../go/path.ts'
import { compact, type Value, type ValueMap } from '../../go/value.ts'
import { annotation, refOf, RESOURCE_NAME, type KubeObject } from '../../kube/object.ts'
import { appendDocument, appendItem, removeEntry, setField } from '../../kube/yaml/edit.ts'
import type { TextEdit } from '../../trace/diagnostic.ts'
import { documentsOf, type Workspace } from '../../workspace/workspace.ts'

// The edits behind the page's buttons. Each makes the Scenario document if the workspace has none.

const FILE_NAME = 'scenario.yaml'

function newScenario({ files }: Workspace, fields: ValueMap): TextEdit[] {
  const file = files.find(({ name }) => name === FILE_NAME) ?? { name: FILE_NAME, text: '' }
  return appendDocument(file, { apiVersion: 'patchbay/v1', kind: 'Scenario', ...fields })
}

/** Sets a setting such as `['upjet', 'externalNameWrite']`. Undefined takes it out, which brings back its default. */
export function setScenarioSetting(
  workspace: Workspace,
  keys: readonly string[],
  value: Value | undefined,
): TextEdit[] {
  const [scenario] = documentsOf(workspace, 'scenario')
  if (scenario === undefined) return value === undefined ? [] : newScenario(workspace, withValueAt({}, keys, value))
  return value === undefined ? removeEntry(scenario.source.at(...keys)) : setField(scenario.source, keys, value)
}

/** Adds an item, as it is to be written, to the end of a list: `{delete: {resource: 'vpc'}}` to `events`. */
export function addToScenario(workspace: Workspace, list: 'events' | 'cloud' | 'presets', item: Value): TextEdit[] {
  const [scenario] = documentsOf(workspace, 'scenario')
  return scenario === undefined ? newScenario(workspace, { [list]: [item] }) : appendItem(scenario.source, [list], item)
}

export function removeFromScenario(
  workspace: Workspace,
  list: 'events' | 'cloud' | 'presets',
  index: number,
): TextEdit[] {
  const [scenario] = documentsOf(workspace, 'scenario')
  return scenario === undefined ? [] : removeEntry(scenario.source.at(list, index))
}

/** How an event names an object: by its name in the Composition, unless another of `objects` has that too. */
export function targetFor(object: KubeObject, objects: readonly KubeObject[]): ValueMap {
  const resource = annotation(object, RESOURCE_NAME)
  if (resource && objects.filter((other) => annotation(other, RESOURCE_NAME) === resource).length <= 1)
    return { resource }
  const { kind, name, namespace } = refOf(object)
  return compact({ kind, name, namespace })
}
