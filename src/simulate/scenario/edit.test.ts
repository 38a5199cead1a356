import { expect, test } from 'vitest'
import { applyEdits } from '../../kube/yaml/apply-edits.ts'
import { readYaml } from '../../kube/yaml/read.ts'
import { readWorkspace } from '../../workspace/read.ts'
import { addToScenario, removeFromScenario, setScenarioSetting, targetFor } from './edit.ts'

const edited = (files, ...edits) =>
  edits.reduce((current, edit) => applyEdits(current, edit(readWorkspace(current, readYaml))), files)
const addDelete = (workspace) => addToScenario(workspace, 'events', { delete: { resource: 'vpc' } })

test('the first edit makes the document, and later ones add to it', () => {
  const files = edited(
    [],
    addDelete,
    (workspace) => setScenarioSetting(workspace, ['upjet', 'externalNameWrite'], 'ifEmpty'),
    addDelete,
  )
  expect(readWorkspace(files, readYaml).documents).toMatchObject([
    {
      role: 'scenario',
      value: {
        upjet: { externalNameWrite: 'ifEmpty' },
        events: [{ delete: { resource: 'vpc' } }, { delete: { resource: 'vpc' } }],
      },
    },
  ])
})

test('taking out what was added leaves the text as it was', () => {
  const files = [
    { name: 'a.yaml', text: 'apiVersion: patchbay/v1\nkind: Scenario\nevents:\n- restartProvider: {} # why\n' },
  ]
  const set = (value) => (workspace) => setScenarioSetting(workspace, ['client'], value)
  expect(
    edited(files, addDelete, set('cli'), (workspace) => removeFromScenario(workspace, 'events', 1), set(undefined)),
  ).toEqual(files)
})

test('a resource name that two objects share is no target', () => {
  const named = (name) => ({
    kind: 'Disk',
    metadata: { name, annotations: { 'crossplane.io/composition-resource-name': 'disk' } },
  })
  expect(targetFor(named('a'), [named('a')])).toEqual({ resource: 'disk' })
  expect(targetFor(named('a'), [named('a'), named('b')])).toEqual({ kind: 'Disk', name: 'a' })
})
