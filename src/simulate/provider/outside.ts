import type { ResourceSchema } from '../../catalog/attribute.ts'
import { tfNameOf } from '../../catalog/names.ts'
import { PRESETS } from '../../catalog/presets/presets.ts'
import { withFloats } from '../../go/numbers.ts'
import { own, type ValueMap } from '../../go/value.ts'
import { mergePatch } from '../../kube/merge-patch.ts'
import { fixOf, renameKey, replaceValue } from '../../kube/yaml/edit.ts'
import type { Recorder } from '../../trace/recorder.ts'
import { fieldRange, type SourceNode } from '../../trace/source.ts'
import { listNames, nearestName } from '../../trace/wording.ts'
import type { Held } from '../cloud/cloud.ts'
import type { CloudSeed } from '../scenario/scenario.ts'
import { managedKind } from './kinds.ts'
import type { Providers } from './pass.ts'

/** Checks the Scenario's presets, and puts its `cloud` in the cloud. */
export async function setUpScenario(world: Providers): Promise<void> {
  const { presets, cloud, source } = world.scenario
  for (const [index, name] of presets.entries()) {
    if (own(PRESETS, name) === undefined) reportPreset(world, name, source?.at('presets', index))
  }
  for (const seed of cloud) await addSeed(world, seed)
}

function reportPreset({ step }: Providers, name: string, node: SourceNode | undefined): void {
  const names = Object.keys(PRESETS)
  const nearest = nearestName(name, names)
  step.report({
    code: 'unknown-preset',
    severity: 'error',
    message: `There is no preset named "${name}". Write ${nearest ?? listNames(names, 'or')}.`,
    source: node?.range,
    fix: node && nearest ? fixOf(`Write ${nearest}`, replaceValue(node, nearest)) : undefined,
  })
}

async function addSeed(world: Providers, { type: name, id, attributes, source }: CloudSeed): Promise<void> {
  const step = world.step.begin('seed', `${name} ${id} exists`, { id, live: true }, { source: source.range })
  const facts = await world.catalog.lookupType(name)
  if (facts === undefined) {
    const message = `No managed resource kind is backed by "${name}". Write a Terraform type, as main.tf.json names it.`
    step.report({ code: 'unknown-cloud-type', severity: 'error', message, source: source.at('type').range })
    step.end('failed', message)
    return
  }
  const { type } = await managedKind(facts, world.scenario)
  reportUnknownAttributes(facts, attributes, source.at('attributes'), step)
  const owner = { apiVersion: '', kind: name, name: id }
  const sketch = withFloats(attributes)
  world.cloud.add({ type, id, alias: '', owner, attributes: sketch, sketch }, step, (path) =>
    fieldRange(source.at('attributes', ...path)),
  )
}

/** Applies a JSON merge patch to a cloud object, behind the provider's back. */
export function patchCloud(world: Providers, held: Held, merge: ValueMap, source: SourceNode, step: Recorder): void {
  reportUnknownAttributes(held.type, merge, source, step)
  world.cloud.overwrite(held, mergePatch(held.attributes, withFloats(merge)), step, {
    origin: (path) => (source.at(...path).exact ? fieldRange(source.at(...path)) : undefined),
  })
}

function reportUnknownAttributes(
  { schema }: { readonly schema: ResourceSchema },
  attributes: ValueMap,
  source: SourceNode,
  step: Recorder,
): void {
  for (const name of Object.keys(attributes)) {
    if (name === 'id' || schema.attributes.has(name)) continue
    const nearest = nearestName(tfNameOf(name), [...schema.attributes.keys()])
    step.report({
      code: 'unknown-cloud-attribute',
      severity: 'warning',
      message:
        `${schema.type} has no attribute ${name}, so it is left out. The cloud uses Terraform's names` +
        (nearest === undefined ? '.' : `: write ${nearest}.`),
      source: source.at(name).keyRange,
      fix: nearest ? fixOf(`Write ${nearest}`, renameKey(source.at(name), nearest)) : undefined,
    })
  }
}
