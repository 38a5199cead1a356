import { terraformId } from '../../catalog/external-name.ts'
import { secretRef } from '../../compose/secrets.ts'
import { mapAt } from '../../go/path.ts'
import { jsonEqual, type ValueMap } from '../../go/value.ts'
import { annotation, EXTERNAL_NAME } from '../../kube/object.ts'
import { toArguments, type Arguments } from '../../terraform/arguments.ts'
import { fromAtProvider } from '../../terraform/observation.ts'
import { secretText } from '../../terraform/secrets.ts'
import { inCluster } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import { setupFor } from '../cloud/models/conventions.ts'
import type { Pass } from './pass.ts'
import { seedIfTakenToExist } from './seeds.ts'

export function externalNameOf({ object }: Pass): string {
  return annotation(object, EXTERNAL_NAME) ?? ''
}

/**
 * The Terraform ID for an external name. It throws when the arguments lack a part of it. Some plugin framework resources
 * have no ID and are read by their arguments, which the external name then stands for.
 */
export function idFor({ kind }: Pass, externalName: string, values: ValueMap): string {
  return terraformId(kind.facts.externalName, externalName, values, setupFor(values)) || externalName
}

/** The resource's spec as Terraform arguments. */
export function readArguments(pass: Pass, step: Recorder): Arguments {
  step.read(pass.place, pass.object, ['spec'])
  const known = pass.reuse('arguments', [pass.kind, pass.object.spec, externalNameOf(pass)], () => convert(pass, step))
  // A Secret can change while the spec does not.
  if (step.reads.length > 1) pass.memory.results.delete('arguments')
  return known
}

function convert(pass: Pass, step: Recorder): Arguments {
  return toArguments(pass.kind.facts, pass.object, ({ name, namespace }) => {
    const ref = secretRef(name, namespace)
    const secret = ref.namespace === undefined ? undefined : pass.world.store.get(ref)
    step.read(inCluster(ref), secret, ['data'])
    return secret && secretText(secret)
  })
}

export function keepConfig(pass: Pass, config: ValueMap, step: Recorder): void {
  if (!jsonEqual(config, pass.memory.config)) pass.remember('config', config, step)
}

/** Gives a provider that holds no state for the resource one made from its status, with the external name's ID. */
export function ensureState(pass: Pass, values: ValueMap, id: string, step: Recorder): void {
  if (pass.memory.state !== undefined) return
  const hasStatus = Object.keys(mapAt(pass.object, 'status', 'atProvider') ?? {}).length > 0
  const observed = hasStatus ? fromAtProvider(pass.kind.facts, pass.object) : undefined
  const known = seedIfTakenToExist(pass, { values, observed, id }, step) ?? id
  if (known !== '') pass.remember('state', { ...(observed ?? values), id: known }, step)
}
