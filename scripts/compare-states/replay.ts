import type { ResourceSchema } from '../../src/catalog/attribute.ts'
import { Catalog } from '../../src/catalog/catalog.ts'
import { PRESETS } from '../../src/catalog/presets/presets.ts'
import { goMessage } from '../../src/go/error.ts'
import { listAt, mapAt, stringAt, valueAt } from '../../src/go/path.ts'
import type { Value, ValueMap } from '../../src/go/value.ts'
import { asApplied, asHalfApplied } from '../../src/simulate/cloud/applied.ts'
import { Cloud, HalfMade, type Held } from '../../src/simulate/cloud/cloud.ts'
import { cloudTypeOf } from '../../src/simulate/cloud/models/index.ts'
import { readState } from '../../src/simulate/cloud/read.ts'
import { ignoredPaths } from '../../src/terraform/ignore-changes.ts'
import { changedArguments, planResource } from '../../src/terraform/plan/plan.ts'
import { Recorder } from '../../src/trace/recorder.ts'
import { SETTINGS } from '../settings.ts'
import type { Call, Recording } from './recording.ts'

/** A recorded state beside ours. Undefined is "does not exist". */
export interface Pair {
  readonly label: string
  readonly phase: 'refreshed' | 'applied'
  readonly schema: ResourceSchema
  readonly config: ValueMap
  readonly recorded: ValueMap | undefined
  readonly ours: ValueMap | undefined
}

const REGION = 'us-east-1'

/** What a call does to the object that it names. Undefined deletes it. */
function effectOf({ call, args }: Call, attributes: ValueMap): ValueMap | undefined {
  if (call.includes('.delete_')) return undefined
  if (call === 'ec2.modify_subnet_attribute') {
    return { ...attributes, map_public_ip_on_launch: valueAt(args, ['MapPublicIpOnLaunch', 'Value'])! }
  }
  if (call !== 'ec2.create_tags') throw new Error(`The call ${call} has no effect defined.`)
  const tags = listAt(args, 'Tags').map((tag): [string, Value] => [stringAt(tag, 'Key')!, stringAt(tag, 'Value')!])
  return { ...attributes, tags: { ...mapAt(attributes, 'tags'), ...Object.fromEntries(tags) } }
}

/** Plays a recording against the simulated cloud. Only configurations and IDs are taken from it, never a state. */
export async function* replay(recording: Recording): AsyncIterable<Pair> {
  const overlays = recording.provider === 5 ? PRESETS['upjet-1.1.0']!.overlays : []
  const catalog = new Catalog(SETTINGS.loadPack, { overlays })
  const [cloud, step] = [new Cloud(SETTINGS.seed), Recorder.root()]
  const objects = new Map<string, Held>()
  const stateAt = (key: string | null): ValueMap | undefined => recording.states[key ?? '']

  for (const [round, steps] of recording.rounds.entries()) {
    for (const call of recording.calls[round]!) {
      const text = JSON.stringify(call.args)
      const [, held] = [...objects].find(
        ([name, { id }]) => text.includes(`{{${name}.id}}`) || text.includes(`"${id}"`),
      )!
      const attributes = effectOf(call, held.attributes)
      if (attributes === undefined) cloud.remove(held, step)
      else cloud.overwrite(held, attributes, step)
    }
    for (const { resource, refreshed, applied, config: configKey } of steps) {
      const type = await cloudTypeOf((await catalog.lookupType(recording.resources[resource]!.type))!, [])
      const { schema } = type
      const config = { region: REGION, ...recording.configs[configKey] }
      const about = { label: `${round}/${resource}`, schema, config }
      const held = cloud.all().find((object) => object === objects.get(resource))
      const state = held && readState(held)
      if (refreshed !== undefined) yield { ...about, phase: 'refreshed', recorded: stateAt(refreshed), ours: state }
      if (applied === undefined) continue

      const plan = planResource(schema, config, state, ignoredPaths(schema, config))
      let ours: ValueMap | undefined
      try {
        if (held !== undefined && plan.action !== 'replace') cloud.update(held, changedArguments(plan), step)
        else {
          if (held !== undefined) cloud.remove(held, step)
          const [id, owner] = [
            stringAt(stateAt(applied), 'id') ?? '',
            { apiVersion: '', kind: schema.type, name: resource },
          ]
          objects.set(resource, cloud.create({ type, id, alias: '', owner, attributes: plan.sent }, step))
        }
        ours = asApplied(type, readState(objects.get(resource)!), plan)
      } catch (caught) {
        goMessage(caught)
        if (caught instanceof HalfMade) objects.set(resource, caught.held)
        ours = caught instanceof HalfMade ? asHalfApplied(type, caught.held.id, plan) : state
      }
      yield { ...about, phase: 'applied', recorded: stateAt(applied), ours }
    }
  }
}
