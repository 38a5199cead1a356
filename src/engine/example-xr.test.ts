import { expect, test } from 'vitest'
import { composition, patchStep, workspace } from '../compose/testing/pipelines.ts'
import { applyEdits } from '../kube/yaml/apply-edits.ts'
import { documentsOf } from '../workspace/workspace.ts'
import { BUNDLED_SETTINGS } from './bundled-packs.ts'
import { runSimulation } from './simulate.ts'

const copy = (from: string, to: string) => ({ fromFieldPath: `spec.${from}`, toFieldPath: `spec.forProvider.${to}` })

async function generated(group: string, more = {}) {
  const patches = [
    copy('region', 'region'),
    copy('delay', 'delaySeconds'),
    copy('fifo', 'fifoQueue'),
    copy('labels', 'tags'),
  ]
  const step = patchStep({ name: 'queue', base: { apiVersion: `${group}/v1beta1`, kind: 'Queue' }, patches })
  const alone = composition([step])
  const files = workspace({ ...alone, spec: Object.assign(alone.spec, more) })
  const { diagnostics } = await runSimulation(files, BUNDLED_SETTINGS)
  const { fix } = diagnostics.find(({ code }) => code === 'composite-missing')!
  const after = await runSimulation(applyEdits(files, fix!.edits), BUNDLED_SETTINGS)
  expect(after.diagnostics.filter(({ severity }) => severity !== 'info')).toEqual([])
  return documentsOf(after.run.workspace, 'xr')[0]!.value
}

test('with no XRD, a generated XR has the types and the scope of what it composes', async () => {
  expect(await generated('sqs.aws.m.upbound.io')).toMatchObject({
    metadata: { namespace: 'default' },
    spec: { region: 'us-east-1', delay: 1n, fifo: false, labels: {} },
  })
})

test('a Composition with a namespace for secrets gets an XR in the shape of Crossplane 1', async () => {
  const { spec } = await generated('sqs.aws.upbound.io', { writeConnectionSecretsToNamespace: 'vault' })
  expect(spec).toMatchObject({ writeConnectionSecretToRef: { namespace: 'vault' } })
})
