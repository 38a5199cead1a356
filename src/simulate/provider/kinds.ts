import type { Switches } from '../../catalog/presets/preset.ts'
import type { KindFacts } from '../../catalog/kind.ts'
import { presetsImpliedBy, presetsNamed } from '../../catalog/presets/select.ts'
import { cloudTypeOf } from '../cloud/models/index.ts'
import type { Scenario } from '../scenario/scenario.ts'
import type { ManagedKind } from './pass.ts'
import { SDK_CLIENT } from './sdk-client.ts'

/** A kind under the Scenario's settings, which win over its presets, which win over what the kind does today. */
export async function managedKind(facts: KindFacts, scenario: Scenario, alias?: string): Promise<ManagedKind> {
  const implied = alias === undefined ? [] : await presetsImpliedBy(alias)
  const presets = [...implied, ...(await presetsNamed(scenario.presets))]
  const preset = presets.reduce<Partial<Switches>>((all, { switches }) => ({ ...all, ...switches }), {})
  const switches: Switches = {
    client: scenario.client ?? preset.client ?? (facts.client === 'cli' ? 'cli' : 'sdk'),
    applyStateFuncToParams: scenario.upjet.applyStateFuncToParams ?? preset.applyStateFuncToParams ?? false,
    externalNameWrite: scenario.upjet.externalNameWrite ?? preset.externalNameWrite ?? 'always',
  }
  const spellings = presets.flatMap((each) => (each.spellings === undefined ? [] : [each.spellings]))
  const client = switches.client === 'cli' ? (await import('./cli-client.ts')).CLI_CLIENT : SDK_CLIENT
  return { facts, switches, client, type: await cloudTypeOf(facts, spellings) }
}
